# Written by scripts/fit_jobs.py: log odds that are added to a doubt's chance.
grade by filters: 0.65
grade by filters in style: 0.21
grade by filters in tone: 0.24
grade by light: 0.58
grade by light in time_of_day: 0.43
hour_seen by light: -0.2
hour_seen by light in time_of_day: -0.1
kind: -0.78
kind in color_mode: -0.68
kind in crop: -0.21
kind in denoise: 0.21
kind in lighting: -0.15
kind in sharpen: 0.21
kind in tone: 0.03
look by filters: -0.34
look by filters in lighting: -0.28
neutral: -0.25
neutral in tone: -0.07
