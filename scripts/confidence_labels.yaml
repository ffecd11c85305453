# Model-labelled, by eye, without seeing the evidence. Unclear results are left out.
# A label belongs to the picture that the tool gave: label again after changing the tool.
right: >
  8193-cell_phone_0 25603-cup_0 37666-person_0 47112-bottle_0 63217-boat_1 69468-banana_0
  69468-dog_0 73731-parking_meter_0 84284-cell_phone_0 84284-mouse_0 89232-toilet_1 89232-toilet_0
  92660-broccoli_1 172123-bird_0 172123-apple_0 173057-person_0 181303-person_0 211891-bench_0
  211891-person_1 349184-person_1 435206-person_0 435206-person_1 435206-cow_0 25603-level
  30213-level 63217-level 106499-level 108548-level 116270-level 166918-level 175364-level
  194322-level 213003-level 217285-level 227000-level 232357-level 357888-level 435206-level
  478721-level
wrong: >
  139-person_0 139-chair_0 139-chair_1 8193-backpack_0 11813-chair_0 11813-laptop_0 25603-chair_1
  30213-bottle_0 30213-sink_0 37666-skateboard_0 47112-wine_glass_0 47112-person_0 60932-person_1
  60932-tie_0 72258-cup_0 73731-car_1 84284-book_1 92660-cup_0 92660-bottle_0 173057-person_1
  173057-clock_1 174375-bench_1 174375-person_1 174375-tennis_racket_0 181303-kite_0
  211891-bench_1 349184-handbag_0 349184-person_0 419474-kite_0 425989-snowboard_0 565248-person_1
  565248-backpack_0 565248-handbag_1 32773-level 570448-boat_0 570448-person_0 570448-boat_1
# Masks of surfaces, in photos that the stuff head was not fitted on.
right surfaces: >
  802-cabinets 802-floor 106235-floor 108548-floor 108548-wall 175364-ceiling 175364-floor
  188421-wall 188421-floor 196611-wall 196611-floor 232357-ceiling 379349-floor 379349-wall
  261712-grass 275791-sky 275791-trees 275791-water 466547-trees 466547-sky 436738-trees 436738-sky
  117645-snow kodim09-sky kodim09-water kodim13-trees kodim13-water kodim13-sky kodim19-grass
  kodim19-sky kodim21-sky 1480-sky 1480-water 1397-sky 1397-road 1492-sky
wrong surfaces: >
  802-wall 106235-wall 175364-cabinets 232357-wall 408805-wall 408805-cabinets 261712-mountains
  466547-building kodim21-building 1397-trees 1492-road 1492-grass
