# Written by scripts/fit_confidence.py. docs/results.md credits the photos.
cast:
  bias: 1.208
  drained: -0.469
  grays: 5.781
  lights: -0.476
  moved: -0.386
  overall: -0.155
fill:
  bias: -4.34
  blends: 8.307
  copied: -0.912
  crowded: -0.875
  remnant: -1.283
  strange: -5.363
leftovers:
  bias: 1.398
  count: -0.412
  surest: -0.378
level:
  bias: 1.334
  lines: 2.262
  profiles: 1.427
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
  bias: -1.483
  blur: -0.43
  disputed: -0.689
  rivaled: -2.108
surface:
  bias: -3.239
  expanse: 1.514
  head: 6.346
