# Written by scripts/fit_confidence.py. docs/results.md credits the photos.
erased:
  bias: -0.738
  clutter: -0.483
  odd: -0.643
fill:
  bias: -5.027
  blends: 8.822
  clutter: -1.056
  odd: -0.686
  rare: -12.34
leftovers:
  bias: 1.398
  count: -0.412
  surest: -0.378
level:
  bias: 1.334
  lines: 2.262
  profiles: 1.427
margin:
  bias: -2.038
  clutter: -0.797
  odd: -0.202
move:
  bias: -5.803
  clutter: -3.17
  odd: -0.475
part:
  bias: 7.734
  detected: 0.0
  distinct: 1.287
  missed: -17.02
  named: 0.205
  size: 0.352
region:
  bias: -6.663
  detected: 1.256
  named: 0.31
  redrawn: 3.792
  stable: 4.303
subject:
  bias: -4.595
  blur: -1.111
  disputed: -0.966
  rivaled: -0.784
surface:
  bias: -3.239
  expanse: 1.514
  head: 6.346
