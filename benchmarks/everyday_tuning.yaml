# Model-written requests, worded as clients word them, and written before any of them was run.
# group: {photo: requests}
products:
  subjects/1424.jpg:
    - Remove the background
    - Need this helmet on pure white for Amazon, 1600x1600, centered
    - It's a bit dark, can you lift it a little?
  subjects/1430.jpg:
    - Can we see the car in dark blue?
    - cut out the car and put it on light gray with a soft shadow
    - blur the background a bit so the car stands out
  subjects/1441.jpg:
    - white background please
    - Crop to 4:5 for Instagram
    - add "NEW" in big bold black letters at the top
  subjects/1450.jpg:
    - Please cut out the cello, transparent PNG
    - the photo is washed out, give it more contrast
    - put it on a black background
  subjects/1452.jpg:
    - Isolate the player on white, square, with a 10% margin
    - sharpen it a little
    - knock out the background
  subjects/1453.jpg:
    - make the background pure white and keep the shadow
    - Remove the bg
    - pad it to a square, don't crop the chair
  subjects/1470.jpg:
    - make the bowl pink
    - put the bowl on a white background with a soft shadow
    - flip it so the handle is on the left
  subjects/1475.jpg:
    - Cut out the tube of lotion and center it on white
    - the colors look too blue, fix the white balance
    - make the tube brighter
  subjects/1482.jpg:
    - I need just the jug, no background
    - "background #f5f5f5, centered, 1000x1000"
    - tone down the highlights
  subjects/1485.jpg:
    - Clean white background for our shop, thanks!
    - zoom in on the purse
    - make the colors a bit richer
portraits:
  regions/000000020992.jpg:
    - Her skin is too yellow, can you fix that?
    - smooth the skin a little, keep it natural
    - black and white with good contrast
  regions/000000368212.jpg:
    - the photo came out really orange, please correct it
    - blur the background
    - crop it square without cutting off the baby's head
  regions/000000547336.jpg:
    - make her sweater green
    - brighten her face
    - warm it up a touch and add a subtle vignette
  regions/000000357888.jpg:
    - change his t-shirt to navy blue
    - portrait mode blur please
    - It's a little too saturated
  subjects/1461.jpg:
    - His face is in shadow, can you bring it up?
    - replace the background with plain light gray for LinkedIn
    - crop to 1:1 around his face
  subjects/1476.jpg:
    - remove the background
    - make it look like a warm film photo
    - darken the background so she stands out
  subjects/1474.jpg:
    - make his shirt dark green
    - soften the background and brighten him a bit
    - cut him out with the banjo
  people/0195.jpg:
    - make the skirt emerald green
    - blur the people behind her some more
    - put her on a white studio background
  people/0199.jpg:
    - make her hair darker
    - Feels cold and flat. A bit warmer and more contrast please
    - cut her out
  photos/kodim15.png:
    - brighten the eyes a little
    - lift the shadows on the face
    - convert to black and white
clean-up:
  regions/000000101787.jpg:
    - remove the power lines
    - get rid of the plane
    - Can you take out the wires and make the sky a bit brighter?
  regions/000000117645.jpg:
    - remove the people
    - the snow looks gray, make it white
    - erase the person in the middle
  regions/000000208901.jpg:
    - remove the airplane
    - get rid of the haze
    - move the plane a little to the left
  regions/000000478721.jpg:
    - remove the two people in the middle
    - please delete the people on the road, and make the colors pop
    - remove the dog
  regions/000000532481.jpg:
    - take out the kite in the top left corner
    - remove the surfer
    - straighten the horizon
  regions/000000417802.jpg:
    - remove the text
    - replace "GET WELL SOON PLZ!!!" with "HAPPY BIRTHDAY"
    - the cat is too dark, brighten just the cat
  regions/000000516008.jpg:
    - remove the mouse from the desk
    - clean up the noise
    - brighten it and make the desk look neutral, not yellow
  regions/000000360452.jpg:
    - Get rid of the man on the left
    - remove the ball
    - crop in on the boy
  subjects/1449.jpg:
    - remove the duck
    - make the duck a bit bigger
    - crop to 16:9
  subjects/1462.jpg:
    - remove the woman, I just want the sea
    - level the horizon
    - extend the picture to 16:9
interiors:
  regions/000000000802.jpg:
    - This kitchen is too dark for the listing, please brighten it
    - straighten the verticals
    - make the cabinets white
  regions/000000106235.jpg:
    - way too warm, make the colors natural
    - it looks hazy, add some clarity
    - make the sofa gray
  regions/000000108548.jpg:
    - fix the orange cast
    - brighter and cleaner, like a real estate photo
    - open up the shadows
  regions/000000175364.jpg:
    - lift the shadows but don't blow out the counter
    - The light is greenish yellow. Neutral please.
    - crop to 3:2 and sharpen slightly
  regions/000000188421.jpg:
    - make the wall sage green
    - a little overexposed, pull it back
    - resize to 1200 pixels wide
  regions/000000196611.jpg:
    - much brighter please
    - make the chair red
    - brighten the room and reduce the noise
  regions/000000232357.jpg:
    - crop off the black border
    - brighten the room without losing the windows
    - make it feel warmer and cozier
  regions/000000379349.jpg:
    - make the bedroom bright and airy
    - remove the flowers
    - add "JUST LISTED" in white at the bottom
  regions/000000408805.jpg:
    - The walls are white in real life, can you correct the color?
    - remove the microwave
    - improve this photo
  regions/000000397133.jpg:
    - it's underexposed by about a stop
    - remove the man
    - make the blacks deeper and add a little contrast
landscapes:
  photos/kodim13.png:
    - make the greens more vivid
    - give it a golden hour feel
    - crop to a 21:9 banner
  photos/kodim19.png:
    - make the sky bluer
    - more dramatic sky please
    - brighten the lighthouse
  photos/kodim21.png:
    - Make the sky a deeper blue, keep the clouds
    - make it look like sunset
    - moody black and white
  photos/kodim09.png:
    - the picture is dull, give it some life
    - make the water bluer
    - rotate it 2 degrees clockwise
  regions/000000261712.jpg:
    - the grass is too neon, calm it down
    - make the giraffes stand out more
    - enhance it
  regions/000000275791.jpg:
    - The sky is flat and boring, can you make it blue?
    - more contrast and a little more saturation
    - make it look like autumn
  regions/000000466547.jpg:
    - open up the shadows in the trees
    - make the bus yellow
    - darken the sky a little
  regions/000000525891.jpg:
    - too dark, bring out the flowers
    - recover the sky
    - make the reds more intense
  subjects/1480.jpg:
    - make the sky more dramatic
    - cool it down a little
    - add some space on the right for a headline
  regions/000000436738.jpg:
    - remove the overhead wires
    - it has a blue cast, please fix
    - give it a faded vintage look
tone and looks:
  regions/000000000139.jpg: [fix the white balance, tone down the saturation, bring down the highlights]
  regions/000000025603.jpg: [too dark, lift the shadows, warm it up]
  regions/000000030213.jpg: [remove the yellow cast, a little more contrast, make it look vintage]
  regions/000000063217.jpg: [remove the haze, make the colors pop, make it look like sunset]
  regions/000000069468.jpg: [it's too yellow, make it brighter, sharpen it]
  regions/000000089232.jpg: [correct the colors, it looks flat, brighten the whites]
  regions/000000131074.jpg: [brighten the room, fix the orange cast, make it cozy]
  regions/000000135561.jpg: [much brighter, fix the white balance, open up the shadows]
  regions/000000155341.jpg: [brighten it a bit, more vibrant please, give it a golden hour feel]
  regions/000000166918.jpg: [it's too warm, make it brighter, add some clarity]
  regions/000000168974.jpg: [a bit brighter, give it a soft matte look, light it from the left]
  regions/000000181303.jpg: [more contrast, make the greens richer, warm it up a little]
  regions/000000183872.jpg: [remove the blue cast, add contrast, make it look like dusk]
  regions/000000184324.jpg: [fix the exposure, make it cinematic, lift the shadows]
  regions/000000215657.jpg: [fix the white balance, brighter please, deepen the blacks]
  regions/000000221708.jpg: [way too orange, brighten the room but keep the windows, less saturated]
  regions/000000229378.jpg: [fix the white balance, brighten it, add a vignette]
  regions/000000239041.jpg: [it's underexposed, remove the green cast, reduce the noise]
  regions/000000241668.jpg: [a bit less orange, black and white, add a soft glow]
  regions/000000244592.jpg: [it's too cold, soften the contrast, sepia]
  regions/000000278528.jpg: [make it look like night, boost the colors, make it moody]
  regions/000000352259.jpg: [it's overexposed, recover the highlights, reduce the contrast]
  regions/000000354306.jpg: [the color is off please fix it, make it brighter, make it cooler]
  regions/000000376322.jpg: [fix the color cast, brighten it a little, give it a film look]
  contests/007/source.jpg: [make it brighter, put a spotlight on her, make the colors richer]
  contests/012/source.jpg: [warmer please, make it more dramatic, make it look like sunrise]
  contests/015/source.jpg: [open up the shadows, more saturation, darken the top]
  contests/036/source.jpg: [cut through the haze, teal and orange look, a bit darker]
  contests/051/source.jpg: [it's washed out, make the greens more vivid, golden hour light please]
  contests/056/source.jpg: [improve this photo, add warm sunlight from the right, make it look better]
looks and frames:
  regions/000000008193.jpg: [make it look vintage, give it a cinematic grade, crop it square]
  regions/000000037666.jpg: [give it a polaroid look, film noir look, crop to 4:5]
  regions/000000106499.jpg: [give it a retro look, give it a faded look, crop to 16:9]
  regions/000000158227.jpg: [give it a film look, make it look like golden hour, crop it square]
  regions/000000173057.jpg: [make it look like sunset, bleach bypass look, add "SUMMER" at the top]
  regions/000000211891.jpg: [give it a vintage look, make it cinematic, crop to 9:16 for a story]
  contests/014/source.jpg: [golden hour feel, give it a pastel look, crop to 16:9]
  contests/026/source.jpg: [give it an analog film look, make it dreamy, extend it to a square]
  contests/063/source.jpg: [make it look like dusk, give it a lomo look, extend the top by 20%]
  contests/067/source.jpg: [make it look like sunset, give it a vintage look, add "SAFARI" at the bottom]
