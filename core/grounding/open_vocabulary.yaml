# Written by scripts/fit_things.py. docs/results.md credits the photos.
rank:
  distinct: 0.725
  joined: 0.494
  kin: 4.882
  level: 1.425
  named: 0.197
  overlap: 3.874
  placed: 1.063
  repeated: 0.575
  ring: 4.656
  trust: 1.109
  whole: 3.478
right:
  bias: -2.497
  named: 0.141
  overlap: 3.411
  repeated: 0.871
  trust: 0.845
there:
  bias: -2.408
  fit: 14.428
  kin: 5.278
  named: 0.405
  repeated: 0.572
  whole: 5.59
