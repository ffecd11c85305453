# Written by scripts/fit_things.py. docs/results.md credits the photos.
erasure:
  bias: -0.064
  drop: 0.101
  own: 0.689
rank:
  contrast: 3.675
  joined: 0.678
  kin: 3.829
  like: 13.183
  named: 0.164
  odd: 3.336
  overlap: 3.966
  placed: 3.284
  repeated: 0.802
  ring: 1.815
  subject: 0.255
  trust: 0.697
right:
  bias: -2.213
  others: -0.649
  overlap: 4.354
  repeated: 0.516
  trust: 1.312
there:
  bias: -2.499
  close: 0.353
  kin: 3.449
  like: 5.597
  named: 0.45
  repeated: 0.998
