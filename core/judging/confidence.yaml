# Written by scripts/fit_jobs.py: log odds that are added to a doubt's chance.
cast left: -0.72
erased_cleanly: 0.58
erased_cleanly in remove_text: 0.38
faint in retouch: 0.43
fill_believable: 0.56
fill_believable in remove_object: -0.44
grade by filters: 2.07
grade by filters in style: 0.83
grade by light: 1.29
grade by light in time_of_day: 0.71
kind: -1.01
kind in extend_canvas: 0.59
kind in lighting: -0.36
kind in sharpen: 0.63
legible: 1.41
legible in blur: 0.82
lost: 1.6
lost in tone: 0.59
misread: 0.98
misread in crop: -0.87
misread in object_appearance: 0.51
misread in replace_background: -0.63
misread in resize: 0.45
nearest look: 1.39
nearest look in style: 0.6
not found: 0.39
not spared: -0.69
not spared in object_appearance: -0.48
old_sky: 0.81
old_sky in sky: 0.74
outline: -0.48
own words: -1.67
own words in add_text: -0.48
own words in blur: -0.94
own words in extend_canvas: 0.45
own words in replace_background: -0.53
own words in resize: -0.96
own words in sharpen: 0.48
own words in tone of a thing: 0.54
paint_far in object_appearance: 0.42
paint_gray: 1.53
paint_gray in object_appearance: 1.24
paint_seam: 0.61
paint_seam in object_appearance: 0.94
right_thing in crop: 0.7
right_thing in object_appearance: -1.62
right_thing in remove_object: 0.43
right_thing in replace_background: -1.48
right_thing in sharpen: 1.16
right_thing in tone: -0.51
subject cut: 0.41
subject cut in crop: 0.44
text in the way: -0.9
unmeasured by retouch: -0.8
