# Model-written requests, worded as clients word them, and written before any of them was run.
# group: {photo: requests}
products:
  subjects/1180.jpg:
  - Put the basket of strawberries on a pure white background with a soft shadow, it's for our online farm shop.
  - square crop, basket in the middle
  - Could you make the berries look a bit juicier and add "Picked this morning" in the empty space on the right?
  subjects/1337.jpg:
  - I made this harmonica cake and the table ruins it. Can you give it a plain light grey background? Keep the cake board.
  - Sharpen it so the lettering on top is easier to read.
  - too dull, brighten it up and get the board looking white
  subjects/1381.jpg:
  - White background, 1000x1000, for eBay.
  - The remote is silver but it's come out brownish. Please correct the colour.
  - rotate it so the remote stands upright
  subjects/1354.jpg:
  - Hi, I'm auctioning this ball and you can hardly see the stand. Can you bring it out without blowing out the ball?
  - Clean the dust specks off the black background.
  - Crop in closer and sharpen the writing on the ball please
  subjects/1416.jpg:
  - Can I see this car in yellow?
  - Cut out the car and put it on a dark studio backdrop.
  - It all looks a bit flat for the ad. More contrast please, and darken the concrete so the car pops.
  subjects/0973.jpg:
  - The cup is white in real life, here it looks greenish beige. Please fix.
  - need a transparent PNG of the cup and saucer
  - Make it light and airy and crop to 4:5 for my Etsy shop, thanks!
  subjects/1394.jpg:
  - Make the food look more appetizing for our menu.
  - That teal table is all scuffed. Swap it for plain white.
  - The delivery app wants 16:9. Can you widen it without cutting off the plate?
  subjects/0839.jpg:
  - guacamole looks pale, make it a fresher green
  - Would you brighten this a little and sharpen it? It's the lead picture for my recipe post.
  - Change the bowl from blue to terracotta, leave the food alone.
  contests/155/source.jpg:
  - Please replace the grey sky with a nice blue one, this is going in our fleet brochure.
  - Remove the yellow van at the left edge.
  - Lighten the bus so the detail shows in the black paint, then resize to 1200 px wide.
  subjects/0016.jpg:
  - Take the sticker off the orange.
  - Just the orange on white please, centred with a bit of room all round.
  - The tablecloth is really loud. Could you mute it and blur it a bit more?
portraits:
  regions/000000020992.jpg:
  - My skin is so orange from the street lights, can you make it look normal?
  - Tone down the shine on the forehead and get rid of that stray hair sticking out by the cheek.
  - black and white, a bit gritty
  contests/029/source.jpg:
  - Their faces are too dark, especially the one on the right. Please lighten.
  - Whiten both smiles slightly and reduce the shine on their foreheads. Don't touch the eye makeup.
  - Add the caption "Golden girls" along the bottom for our newsletter.
  contests/060/source.jpg:
  - It feels so cold and blue. Can you warm it up and put a little colour in my face?
  - remove the bench right behind me
  - Blur the background like portrait mode please
  contests/102/source.jpg:
  - Could you crop this to just my husband and the baby, from the waist up? I want to frame it for Father's Day.
  - Sky is dull, make it bluer.
  - Soften the harsh shadows on his face and take out the tall building in the distance.
  contests/104/source.jpg:
  - Please crop to head and shoulders, 5x7, for the grandparents.
  - Can you make his polo shirt navy so it matches his brother's picture?
  - He's a bit washed out. Add some contrast and tidy the hairs sticking up on top, but keep it natural.
  subjects/1474.jpg:
  - Brighten my face and whiten my teeth a touch.
  - Put "Live Friday 8pm" in the white space at the top, it's for a gig flyer
  - there's a blurry person in the background on the right, pls remove
  subjects/1476.jpg:
  - 'I need a LinkedIn photo out of this: head and shoulders, plain grey background.'
  - The picture is too bright, bring the highlights down.
  - Could you make me look a little less tired under the eyes? Nothing drastic.
  subjects/1461.jpg:
  - Get the writing off my t-shirt.
  - My face is in the shade and the street is blinding. Can you even that out?
  - less red in the face, and blur the shops behind me
  people/0152.jpg:
  - Remove the two people walking away behind me please.
  - Crop 4:5 for Instagram and brighten it a little.
  - Lovely shot, just needs a light retouch on the skin. I still want to look like me!
  people/0188.jpg:
  - whiten teeth
  - Can you make this look like a sunnier day? It's my only photo with the Opera House.
  - Give it a soft film look and lighten my face a bit.
clean-up:
  people/0118.jpg:
  - Please remove the photographers on the right.
  - Lose the red light on the wall, top right.
  - Could you clean the marks off the pavement and warm the picture up slightly? It's for a lookbook.
  people/0151.jpg:
  - There's half a man on the right edge. Can you take him out without cropping?
  - remove the blue logo on the truck
  - The pavement is glaring and the background's busy. Darken the one and blur the other, please.
  subjects/1008.jpg:
  - Remove the text in both corners.
  - That's me on the bike! Any chance you can get rid of the group of people standing by the cars?
  - Overexposed and yellow. Fix it and crop tighter on the bike.
  subjects/1243.jpg:
  - Take out the power lines and the pole behind the bus.
  - blur the licence plate
  - We'd like to use this to advertise wedding hire. Could you remove the red stacks on the left and give it a blue sky?
  subjects/1435.jpg:
  - Remove the line judge in red.
  - We can't show the sponsor, so please take the lettering and logos off the blue wall.
  - Crop in on the player, keep the racket and ball, and sharpen it a bit.
  subjects/1166.jpg:
  - remove the blue thing in the top left corner
  - The white dog is just a bright blob, can you get some fur detail back?
  - Please make the lawn an even, lush green and crop it square around the dogs.
  subjects/0048.jpg:
  - Please take our old web address off the bottom left.
  - Remove the dark square hole in the wall next to his head.
  - Can you blur the wall and ivy and lighten his face a bit so he stands out?
  regions/000000360452.jpg:
  - Get rid of the trash can behind the fence.
  - This is a scan of an old slide of my brother. Could you brighten it and take out the blue tint?
  - Remove the people on the grass in the distance. Keep the two in front and the ball.
  subjects/0063.jpg:
  - This is my dad's lifeboat crew and the print has gone pink. Can you restore the colours?
  - Clean off the spots in the sky and trim the white scan edge.
  - make it sharper and twice the size so I can print it
  contests/087/source.jpg:
  - Remove the bright sign and its pole.
  - Too dark. Lighten the surroundings but keep it looking like night.
  - Can you clean up the little lights behind my head and crop off some of the black at the top?
interiors:
  regions/000000188421.jpg:
  - Change the turquoise wall to sage green, the client wants to see the option.
  - The toilet and basin look blue. They need to be white.
  - Remove the bottles from the ledge and tone down the brightness a little please.
  regions/000000196611.jpg:
  - Brighten the room for our hotel listing, but keep the blue evening view in the window.
  - Please remove the dark clothes on the rug and the tangle of cables under the desk.
  - fix the muddy yellow colour
  regions/000000408805.jpg:
  - Remove the fire extinguisher and the red sign above it.
  - Could you show me the kitchen with the yellow walls painted off-white?
  - Crop out the brown door on the right and make it brighter, it's for a rental ad.
  regions/000000516008.jpg:
  - Get rid of the cables on the desk.
  - The bookshelf is lost in the dark and the picture's grainy. Can you lift it and clean up the noise?
  - please blur what's on the laptop screen
  subjects/0043.jpg:
  - Lighten the dark room behind the cat without making the armchair any brighter.
  - Remove the leaves poking in at top right.
  - I'm thinking of new cushions. Could you make that one mustard yellow?
  subjects/0002.jpg:
  - Make the pink cushion teal to go with our branding.
  - There's a purple tinge to the floor and walls, please neutralise it and add a bit of contrast.
  - take out the blue vase and plant on the right
  subjects/1025.jpg:
  - The doors are supposed to be white. Can you fix the orange light and brighten the hallway?
  - Straighten it, the door frame is leaning.
  - Please remove the bit of lamp in the top corner.
  subjects/1192.jpg:
  - Old photo of our kitchen from my birthday. Could you bring back the faded colours? Don't make it look modern.
  - Remove the box and junk on top of the fridge.
  - convert to black and white and add a white border
  subjects/1256.jpg:
  - Remove the shirt hanging on the wall on the right.
  - The flash has made the room look cold with dark corners. Warm it up and even out the light please.
  - Can you blur the family photos and the noticeboard before I post this?
  subjects/1419.jpg:
  - 'Please remove the three labels that were added: "Tea Stall", "Digital Clock" and "Station Number".'
  - The bottom half of the station is too murky, open up the shadows.
  - Make the whole thing true black and white, with more punch.
landscapes:
  regions/000000117645.jpg:
  - The snow is grey! Make it white.
  - Remove my ski poles from the bottom corner.
  - Can you crop closer on the snowboarder and bring out the tracks in the snow?
  regions/000000261712.jpg:
  - Could you remove the metal fence so it looks less like a zoo?
  - The grass is a bit too vivid, calm it down.
  - warm late afternoon light please, and crop to 16:9
  regions/000000275791.jpg:
  - Make the colours pop, it's for a canal society calendar. Nothing too fake.
  - Remove the white signs beside the track.
  - Deeper blue sky and lighten the dark sides of the boats.
  subjects/1418.jpg:
  - Give it a dramatic sunset sky.
  - The building and bus are too dark. Please brighten them and keep the detail in the clouds.
  - Crop off most of the empty road and write "Ottawa" in the sky, postcard style.
  subjects/1420.jpg:
  - Brighten it a bit so you can see the boat, but don't lose the sunset mood.
  - Could you add more sky at the top? It feels cramped.
  - richer orange in the sky, bluer water
  subjects/0950.jpg:
  - Level the horizon please.
  - Can you make the sea that bright Caribbean turquoise I remember, and the sky a bit bluer?
  - I'd like this on a canvas, so please enlarge it as far as it'll go while staying sharp.
  contests/114/source.jpg:
  - Remove the overhead wires.
  - It's hazy and washed out. More contrast and colour please.
  - Could you take out the teal plastic chair at front left and give it a warm travel magazine look?
  subjects/1411.jpg:
  - This is going on our Christmas card! Please add "Merry Christmas" in red on the snow at the bottom.
  - Brighten the dogs' faces, keep the detail in the snow.
  - add some gently falling snow
  subjects/1077.jpg:
  - Take the man out, I just want the dog in the sea.
  - The glare on the water is harsh. Can you soften it and warm things up a little?
  - crop to portrait around the two of them
  contests/091/source.jpg:
  - Straighten the buildings, they're leaning.
  - Can you lighten the street so the crowd shows, without blowing out the signs?
  - Make the neon really glow and crop it wide for a Facebook cover.
