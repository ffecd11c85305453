# Model-labelled, by eye, without seeing the evidence. Unclear results are left out.
# A label belongs to the picture that the tool gave: label again after changing the tool.
right: >
  25603-level 30213-level 63217-level 106499-level 108548-level 116270-level 166918-level
  175364-level 194322-level 213003-level 217285-level 227000-level 232357-level 357888-level
  435206-level 478721-level 21-fill 34-fill 38-fill 65-fill 76-fill 99-fill 117-fill 129-fill
  162-fill 168-fill 173-fill 225-fill 238-fill 239-fill 246-fill 248-fill 257-fill 299-fill 309-fill
  314-fill 325-fill 338-fill 347-fill 349-fill 358-fill 385-fill 404-fill 446-fill 448-fill 466-fill
  487-fill 491-fill 503-fill 583-fill 593-fill 596-fill 604-fill 617-fill 661-fill 679-fill 683-fill
  707-fill 733-fill 738-fill 757-fill 788-fill 800-fill 8193-cell_phone_0 25603-cup_1 37666-person_0
  69468-banana_0 73731-parking_meter_0 89232-toilet_0 89232-toilet_1 172123-apple_0 173057-person_0
  173057-person_1 181303-person_0 211891-bench_0 435206-person_0 359-fill 452-fill 456-fill 521-fill
  525-fill 530-fill 565248-backpack_0 570448-person_0 65-move 76-move 117-move 129-move 168-move
  225-move 238-move 246-move 257-move 309-move 325-move 349-move 358-move 385-move 431-move 446-move
  479-move 487-move 491-move 505-move 593-move 596-move 661-move 679-move 707-move 800-move 456-move
  521-move 525-move 548-move 8193-erased 22892-erased 37666-erased 60932-erased 69468-erased
  72258-erased 92660-erased 99053-erased 114692-erased 116270-erased 131074-erased 155341-erased
  166918-erased 21-erased 76-erased 257-erased 316-erased 466-erased 491-erased 604-erased
  659-erased 746-erased 25603-margin 37666-margin 60932-margin 174375-margin 278528-margin
  435206-margin 21-margin 65-margin 117-margin 225-margin 248-margin 358-margin 475-margin
  491-margin
wrong: >
  32773-level 29-fill 44-fill 105-fill 121-fill 152-fill 197-fill 308-fill 316-fill 365-fill
  392-fill 479-fill 505-fill 540-fill 560-fill 658-fill 694-fill 746-fill 139-chair_0 139-person_0
  8193-backpack_0 11813-chair_0 11813-laptop_0 25603-chair_1 30213-bottle_0 37666-skateboard_0
  47112-wine_glass_0 60932-person_1 60932-tie_0 63217-boat_1 69468-orange_0 72258-cup_0 73731-car_0
  84284-book_1 92660-broccoli_1 92660-cup_0 172123-bird_0 174375-bench_1 174375-person_1
  181303-kite_0 211891-bench_1 349184-person_0 349184-person_1 419474-kite_0 425989-person_0
  425989-snowboard_0 435206-cow_0 348-fill 353-fill 471-fill 548-fill 565248-person_1 570448-boat_0
  29-move 44-move 105-move 121-move 162-move 189-move 207-move 239-move 392-move 448-move 466-move
  475-move 560-move 659-move 683-move 733-move 746-move 338-move 348-move 398-move 452-move 471-move
  139-erased 11813-erased 25603-erased 30213-erased 47112-erased 63217-erased 73731-erased
  84284-erased 89232-erased 106499-erased 125952-erased 135561-erased 151938-erased 158227-erased
  160012-erased 173-erased 225-erased 358-erased 404-erased 694-erased 139-margin 8193-margin
  11813-margin 22892-margin 30213-margin 63217-margin 84284-margin 172123-margin 181303-margin
  419474-margin 425989-margin 570448-margin 189-margin 325-margin 392-margin 446-margin 540-margin
  593-margin 617-margin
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
