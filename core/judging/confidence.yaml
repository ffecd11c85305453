# Written by scripts/fit_jobs.py: log odds that are added to a doubt's chance.
clouds: 0.4
enlarged: 0.45
fill_believable: -0.42
fill_believable in remove_object: -0.7
grade by filters: 1.64
grade by filters in style: 0.78
grade by light: 0.67
gray white: -0.38
kind: -0.94
kind in color_mode: -0.35
kind in extend_canvas: 0.52
legible: 1.24
neutral: 0.86
neutral in tone: 0.42
nothing to change: 0.95
paint_far: -0.66
paint_seam: 1.02
paint_seam in object_appearance: 0.87
right_thing in blur: 0.78
right_thing in object_appearance: -2.18
right_thing in remove_object: 0.83
right_thing in retouch: -0.45
right_thing in tone: -0.95
subject cut: -0.92
subject cut in crop: -0.77
unmeasured by retouch: -0.43
washed out: 0.61
