# Written by scripts/fit_jobs.py: log odds that are added to a doubt's chance.
clouds: 0.4
edge_unseen: -0.44
enlarged: 0.39
faint text: 0.39
grade by filters: 1.91
grade by filters in style: 0.84
grade by light: 1.04
grade by light in time_of_day: 0.63
kind: -0.8
kind in add_text: 0.74
kind in blur: -0.93
kind in denoise: 0.43
kind in extend_canvas: 0.48
kind in sharpen: 0.52
kind in sky: 0.74
kind in style: 0.75
kind in tone: -0.41
legible: 1.25
legible in blur: 0.76
misread: 1.17
misread in replace_background: -0.45
misread in tone: 0.4
nearest look: 1.39
nearest look in style: 0.6
not found: -0.52
not spared: -0.61
not spared in object_appearance: -0.41
paint_gray: 1.33
paint_gray in object_appearance: 0.97
paint_seam: 0.89
paint_seam in object_appearance: 0.81
right_thing in blur: 0.58
right_thing in crop: 0.5
right_thing in object_appearance: -0.78
right_thing in replace_background: -0.68
right_thing in sharpen: 0.59
subject: 0.38
subject cut: 0.57
subject cut in crop: 0.38
unmeasured by retouch: -0.64
