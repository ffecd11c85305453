# Written by scripts/fit_jobs.py: log odds that are added to a doubt's chance.
grade by filters: 1.26
grade by filters in style: 0.46
grade by filters in tone: 0.16
grade by light: 0.75
grade by light in time_of_day: 0.51
hour_seen by light: -0.24
hour_seen by light in time_of_day: -0.1
kind: -0.81
kind in color_mode: -0.67
kind in crop: 0.07
kind in denoise: 0.21
kind in lighting: -0.14
kind in sharpen: 0.21
kind in tone: -0.06
look by filters: 0.05
look by filters in lighting: -0.35
look by filters in style: 0.39
neutral: -0.25
neutral in tone: -0.07
subject_in_frame: -0.34
subject_in_frame in crop: -0.28
