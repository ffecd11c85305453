# Written by scripts/fit_jobs.py: log odds that are added to a doubt's chance.
grade by filters: 1.91
grade by filters in style: 0.61
grade by light: 1.18
grade by light in time_of_day: 0.68
kind: -0.4
look by filters in lighting: -0.4
look by filters in style: 0.4
other_text by text: 0.4
paint_left: -0.38
right_thing in crop: -0.37
right_thing in object_appearance: -1.22
right_thing in replace_background: 0.48
right_thing in tone: -0.37
subject in blur: 0.37
subject_in_frame: -0.4
