# Model-written requests, worded as clients word them, and written before any of them was run.
# group: {photo: requests}
products:
  contests/000/source.jpg:
  - Selling these two as a set on eBay. Can you put them on a plain white background? Keep both cases.
  - The sun washed everything out. Bring the exposure down a bit so the leather looks rich again.
  - get rid of the weeds between the bricks
  contests/066/source.jpg:
  - Please take out the red box at the bottom.
  - The tee is bright white in real life but looks grey here. Can you fix that without losing the folds?
  - Need it 4:5 for Depop with the shirt in the middle
  subjects/0821.jpg:
  - Cup on white with a soft shadow underneath, 1000x1000 please.
  - Hi! The front of the teacup came out a bit dark and dingy. Could you lighten it and make the pattern stand out a little more?
  - Add "Vintage teacup - $18" along the bottom, nothing too big
  subjects/0928.jpg:
  - Shot this under my kitchen light and it's all dull and beige. The backdrop is supposed to be white. Please correct the colour and brighten.
  - transparent PNG of just the pouch, don't lose the zip pull
  - Square crop for Etsy, and sharpen it a touch so the stitching shows.
  subjects/1010.jpg:
  - The red cloth is way too loud. Tone it down but leave the bottle as it is.
  - I need the bottle on its own on a pale pink background for our website.
  - Label's a bit washed out, can you make it easier to read?
  subjects/0982.jpg:
  - too dark, brighten it up
  - Could you swap the background for a light grey studio one, centre the bowl and give it some room on both sides?
  - There's a flash reflection on the inside of the bowl. Please remove it, buyers keep asking if it's a chip.
  subjects/0874.jpg:
  - 'Amazon main image: pure white background, square, pan filling about 85% of the frame.'
  - We also carry this pan in cobalt blue. Can you do a blue version of the same photo?
  - Darken and soften the granite so it doesn't compete with the pan
  subjects/1152.jpg:
  - You can hardly read the label. Brighten just the label, the rest is fine.
  - Trim off the thin black border and warm the picture up a little.
  - We want this as a square Instagram post, but don't cut off the bottle or the glass.
  subjects/0193.jpg:
  - Cut the boombox out and put it on white. Keep the handle.
  - remove the crate and cables on the right
  - It's got a yellowish tinge and the stereo is really silver. Neutralise that and add a bit of contrast please.
  subjects/1402.jpg:
  - Can you clean up the little dark specks on the concrete around the bangle?
  - White background please, including the hole in the middle, with a light shadow so it doesn't float.
  - Make the citrus slices pop a bit more and put "NEW IN" at the top in white.
portraits:
  contests/069/source.jpg:
  - Could you change the red backdrop to a soft light blue? Careful around her hair.
  - Remove the writing from both our t-shirts
  - We are using this for our announcement. Put "Save the Date" in the empty space at top left, in white.
  contests/122/source.jpg:
  - Crop to a square head and shoulders for LinkedIn.
  - Make my tie burgundy so it goes with the turban
  - The office looks a bit cold and blue. Warm it up slightly, and brighten my face a touch while you're at it.
  contests/124/source.jpg:
  - My cap is shading my face, can you lighten it?
  - Love this one but the background is so busy. Could you blur it like portrait mode?
  - Soften the lines round my eyes a little and whiten my teeth. I still want to look like me!
  contests/134/source.jpg:
  - I need a white background for a visa application. Don't change my face.
  - 35x45 mm passport crop please
  - Skin looks a bit pale and flat from the flash, give it some healthy colour
  contests/147/source.jpg:
  - Can you take out the grey lamp post on the right behind my daughter?
  - It's a little washed out. Warmer and a bit more colour please, it's going in a frame for her grandma.
  - black and white, cropped to 5x7 portrait
  retouch/fivek_05_input.png:
  - The restaurant lighting turned me orange. Can you get my skin back to a normal colour?
  - I look tired here. Lighten under the eyes and even out the skin, nothing heavy.
  - Remove the two blurry lights on the left.
  subjects/1376.jpg:
  - Both our faces are shiny from the flash, please tone that down.
  - 'For the newsletter: crop in on the two of us with the award still showing, and brighten it a bit.'
  - Blur the logo wall behind us
  subjects/1175.jpg:
  - Everything's very yellow, can you fix the colours? The local paper wants a photo of me in the shop.
  - brighten my face and sharpen it up a little
  - Make the polo shirt navy, we've changed uniforms. Keep the logo.
  subjects/1137.jpg:
  - Can you get rid of the stray hair across my forehead?
  - Square profile pic please, with the background softly out of focus.
  - I caught the sun that day. Take some of the red out of my shoulder and face.
  subjects/1084.jpg:
  - Please remove the green exit sign above our heads.
  - Our black outfits merge into one blob. Can you bring out some detail in them without blowing out the wall?
  - Crop to 16:9 for our Facebook event and add "Spring Concert, 14 May" at the top. No heads cut off please.
clean-up:
  subjects/0262.jpg:
  - remove the date stamp
  - Can you lose the black cable and the box on the left? Just want the monitor there.
  - I forgot to wipe it before taking the picture. Clean the dust off the top and the smudges off the screen.
  subjects/0815.jpg:
  - Take out the overhead wires in the sky, but leave the yellow poles on the bus.
  - Remove the red car on the right.
  - This is going in our annual report and we have no release for the people at the bus stop. Please take them out.
  subjects/1415.jpg:
  - Could you remove the grown-ups' legs at the top so it's just her on the lawn?
  - There's a bit of a stick poking in at the right edge. Get rid of that and brighten her up slightly.
  - Crop it square around her, keep her feet in
  people/0186.jpg:
  - Remove all the people in the background.
  - take out the drain next to his boot
  - The guy in green trousers pulls the eye. Can you remove him and the woman he's talking to? Left side can stay.
  subjects/1164.jpg:
  - Remove the crumpled napkin on the table behind the cup, to the left.
  - Can you clean the coffee marks off the rim?
  - I need a blank cup for a mockup, so please take off the green and yellow print and keep the shading.
  subjects/1114.jpg:
  - Get rid of the trash bags on the sidewalk, both ends of the van.
  - What would it look like without the red stripes? Take them off the side for me.
  - Remove the parking sign above the van and crop off some of the empty road.
  subjects/0336.jpg:
  - Blur the number plate
  - My neighbour's white car is sticking in on the right. Can you remove it?
  - 'For a sale ad: the paint looks a bit faded here, make it a proper deep black and tone down the bright wall behind.'
  subjects/0379.jpg:
  - Please remove the table corner at bottom left and the red bag on the floor.
  - Team photo for the yearbook. It's really dim, can you brighten it and fix any red eye?
  - lose the chair and backpack on the right
  subjects/0838.jpg:
  - There's a dead leaf on the paving in front of the fountain, please remove it.
  - Take out the terracotta pot plant on the left, it isn't staying with the house.
  - Looks milky. Give it some contrast and make the water a cleaner blue.
  contests/143/source.jpg:
  - This is my great-grandfather with his friends. Could you repair the creases and scratches? Please don't alter their faces.
  - Straighten it and crop off the tatty paper border.
  - Remove the brown stain on the cheek of the man at front right, and make it a neutral black and white.
interiors:
  regions/000000483328.jpg:
  - Hide the cables hanging under the TV.
  - The closet doors are white but they've come out yellow. Fix the colour and brighten the room for the listing.
  - straighten the verticals
  regions/000000493652.jpg:
  - Remove the 006/365 in the top corner
  - It's so orange! Can you make the light more natural but keep it cosy?
  - We're thinking of replacing the red carpet. Show me it in grey.
  contests/121/source.jpg:
  - This is for our cabin's Airbnb page. Make it much brighter so you can see the sofa, without the windows getting any more blown out.
  - Remove the tissue box and the papers on the coffee table.
  - Need a landscape 4:3 crop, lose most of the ceiling.
  contests/154/source.jpg:
  - The lockers and beds look like they're falling over. Can you fix the perspective?
  - Take the paper notices off the door please
  - The lockers are actually white, the daylight made them blue. Please match them to the rest of the room.
  subjects/0850.jpg:
  - Can I see the walls in sage green?
  - Agent says to take the big religious painting off the left wall. Just plain wall there please.
  - Light and airy, like a magazine. The sofa looks a bit green and murky at the moment.
  subjects/0986.jpg:
  - Remove the cord on the wall at the left.
  - We're having a girl! Could you make the walls a pale pink and leave the crib as is?
  - The left side is too bright, even out the light a bit
  subjects/1374.jpg:
  - Way too dark. Brighten the room but keep the screen from blowing out.
  - Blur what's on the monitor, it's private.
  - Walls should be off-white, not brown. Can you sort out the white balance?
  subjects/0013.jpg:
  - Tidy up the loose cables on the desk
  - Could you lift the dark areas so the brick wall shows, and make the desk less orange?
  - Make a 16:9 blog header out of this with the title "My Home Office" along the bottom.
  subjects/1311.jpg:
  - Can you rescue this? It's our green room and you can barely see the furniture.
  - reduce the grain and the purple tint
  - Make the TV look switched off.
  subjects/0090.jpg:
  - Brighten it and get rid of the yellow, I'd like the nursery to look like daytime.
  - Remove the two little cards on the wall at top right.
  - It's a bit wonky, please level it so the crib sits straight.
landscapes:
  retouch/fivek_00_input.png:
  - It was a bright sunny day and this looks gloomy. Can you bring it to life?
  - Crop to 9:16 for my phone wallpaper, tower in the centre.
  - 'Postcard please: white border, with "Boston" written at the bottom.'
  retouch/fivek_02_input.png:
  - level the horizon
  - Make the sea more turquoise and the greenery lusher, but keep it believable.
  - Could you remove the small palm on the right? I only want the big one.
  retouch/fivek_03_input.png:
  - Bring out the autumn colours in the trees.
  - Take the tour boat out of the river please
  - We were there at midday, sadly. Can you give it a sunset sky and warm the rest to match?
  retouch/fivek_04_input.png:
  - The street is lost in shadow. Open it up and leave the sunny buildings as they are.
  - High contrast black and white, I'm printing it for the hallway.
  - Too much empty road. Crop it to 2:1 from the bottom and take out the blue cast.
  retouch/fivek_06_input.png:
  - Brighten the valley and the forest, don't touch the sky.
  - I took this out of the train window. Can you crop so the carriage on the right is gone?
  - Add "Alaska 2024" small in the bottom right corner
  retouch/fivek_08_input.png:
  - Really flat. More contrast, and bring out the red in the cliffs.
  - make the clouds dark and stormy
  - Could you swap the grey sky for a blue one? Mind the branches.
  retouch/fivek_09_input.png:
  - Crop to a wide panorama of the skyline so most of the building site is gone.
  - Give it a warm late-afternoon glow, like a travel brochure.
  - Clear the haze in the distance and sharpen the rooftops a bit.
  regions/000000570448.jpg:
  - Remove the white motorboat behind the fishing boat.
  - I'd like a subtle sepia tone and a light vignette on this.
  - Going on a 12x12 canvas, so square please, with the boat centred. Upscale to 2000 px if you can.
  photos/kodim11.png:
  - Remove the rocks at the bottom edge and the rope on the right.
  - Can you lighten under the pier so the timber shows?
  - The colours are muddier than I remember. Brighter, with that clear Caribbean water please.
  subjects/1492.jpg:
  - Take out the lamp post and the pickup truck.
  - Dull day. Brighten the sculpture and the grass but keep the moody clouds.
  - Replace the sky with something sunnier for the parks website
