# Written by scripts/fit_jobs.py: log odds that are added to a doubt's chance.
clouds: 0.4
edge_unseen: -0.46
enlarged: 0.42
faint text: 0.39
grade by filters: 1.91
grade by filters in style: 0.83
grade by light: 1.04
grade by light in time_of_day: 0.63
kind: -0.81
kind in add_text: 0.76
kind in blur: -1.17
kind in denoise: 0.43
kind in extend_canvas: 0.48
kind in lighting: -0.38
kind in style: 0.73
kind in tone: -0.41
legible: 1.28
legible in blur: 0.75
misread: 1.12
misread in crop: -0.38
misread in replace_background: -0.43
misread in tone: 0.43
nearest look: 1.39
nearest look in style: 0.6
not found: -0.48
not spared: -0.59
not spared in object_appearance: -0.37
paint_gray: 1.33
paint_gray in object_appearance: 0.96
paint_seam: 1.0
paint_seam in object_appearance: 0.81
right_thing in crop: 0.42
right_thing in object_appearance: -1.27
right_thing in replace_background: -1.02
right_thing in sharpen: 0.59
right_thing in tone: -0.66
smudge in blur: -0.35
subject cut: 0.55
unmeasured by retouch: -0.66
