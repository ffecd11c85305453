# Written by scripts/fit_jobs.py: log odds that are added to a doubt's chance.
cast left: -0.53
edge_unseen: -0.46
faint text: 0.38
grade by filters: 1.9
grade by filters in style: 0.82
kind: -1.13
kind in denoise: 0.53
kind in extend_canvas: 0.58
kind in lighting: -0.41
kind in sharpen: 0.45
legible: 1.28
legible in blur: 0.75
misread: 1.1
misread in crop: -0.78
misread in replace_background: -0.42
misread in tone: 0.38
nearest look: 1.39
nearest look in style: 0.6
not spared: -0.58
paint_gray: 1.34
paint_gray in object_appearance: 0.97
paint_seam: 1.01
paint_seam in object_appearance: 0.81
right_thing in crop: 0.48
right_thing in object_appearance: -1.28
right_thing in replace_background: -1.03
right_thing in sharpen: 0.59
right_thing in tone: -0.75
unmeasured by retouch: -0.71
