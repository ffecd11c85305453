# Model-written requests, worded as clients word them, and written before any of them was run.
# group: {photo: requests}
products:
  subjects/0572.jpg:
  - Put the mug on a pure white background
  - Hi! I make these by hand and this one is going in my Etsy shop. The glaze is much richer in real life, could you bring out the browns and the blue around the rim a bit?
  subjects/0711.jpg:
  - cut out both bags, transparent PNG please
  - I shot these on the hallway floor and it all came out dingy. Can you brighten it so the door looks white and the fabrics look as cheerful as they really are?
  - Remove the little tag on the side of the tote
  subjects/0546.jpg:
  - Crop square with the bottle centred
  - We're redoing the fragrance page and the floor tiles have to go. Could you put the bottle on a pale blush pink background with a soft shadow underneath?
  subjects/0509.jpg:
  - Brighten the owl mug
  - This is for eBay and you can see other bits from my cabinet at the edges. Just the mug on plain light grey please, and mind you don't lose the handle.
  subjects/0517.jpg:
  - remove the Microsoft logo from the mouse
  - 'Need this one ready for Amazon: only the mouse, on pure white, square, with a little room around it. Thanks.'
  subjects/0688.jpg:
  - Crop off the white border
  - Selling my guitar and the amp behind it is stealing the attention. Could you darken and blur the background a little so the guitar stands out?
  subjects/0476.jpg:
  - Remove the background
  - I only had the back porch to shoot on. Any chance you could put the helmet on a dark charcoal backdrop so it looks like a studio photo?
  subjects/0459.jpg:
  - Make the yellow paint on the moped red
  - Could you crop this to 16:9 for our model shop's homepage and put 'New in stock' in white at the top left?
  subjects/0003.jpg:
  - Make the background pure white but keep the shadow
  - The cucumbers look tiny in our grocery app with all that empty space. Please crop in so they fill most of the frame, still square.
  subjects/0229.jpg:
  - Fix the yellow cast
  - We'd like to use this for a cafe promo. Can you write 'Tea for two, 3-5pm' in dark brown in the empty space to the left of the cup?
  subjects/0383.jpg:
  - brighten it up and add a little contrast
  - There are a few small dark marks on the tabletop, bottom right, that I didn't notice while shooting. Would you clean those off for me?
  regions/000000484641.jpg:
  - Make the food look more appetising
  - This is going on our brunch menu but someone put a filter on it. Could you get the plate back to a clean white and sharpen the food slightly?
  subjects/0710.jpg:
  - Blur the number plate
  - We hire this limo out for weddings and the photo is so gloomy. Please make the paintwork look bright white and give the whole picture some more punch.
  subjects/0406.jpg:
  - Sharpen the iPod screen
  subjects/0586.jpg:
  - We sell the same bowl in pink but I don't have one here to photograph. Can you turn this one pastel pink and keep the shine on it?
  subjects/0718.jpg:
  - Flip it horizontally
portraits:
  contests/144/source.jpg:
  - Smooth her skin a little, keep it natural
  - The hat is throwing a shadow over her eyes. Could you lift that a touch and make the eyes stand out more? Nothing too obvious.
  - Square crop for a profile picture
  people/0149.jpg:
  - Whiten his teeth
  - I need a headshot for our team page and this is the only decent photo I have. Can you crop it to head and shoulders and put me on a plain light grey background?
  people/0075.jpg:
  - Blur the background more
  - Love this one of me but I look a bit washed out by the grey day. Could you warm it up and brighten my face slightly?
  people/0193.jpg:
  - Tone down the highlights in the background
  - The sun was behind me so my face came out darker than everything else. Can you lighten it without making the street any brighter?
  people/0002.jpg:
  - Black and white with strong contrast
  - Hey, this is for my fashion blog and the outfit is just one dark mass. Could you bring out the detail in the jacket and the tulle skirt? They should still look black.
  people/0084.jpg:
  - Her skin is too orange, make it more natural
  - Could I have this cropped from the waist up, 4:5, for Instagram? Leave a bit of space above her head please.
  subjects/0569.jpg:
  - Brighten the couple
  - This is our favourite from the engagement shoot but it feels cold and bluish. We'd love it warmer and more romantic, maybe with a gentle vignette.
  - Add 'Save the Date' at the bottom in an elegant white font
  subjects/0323.jpg:
  - soft black and white please
  - I want to frame this for her grandma. Can you blur the room and the toys behind her, and brighten her little face a bit?
  people/0063.jpg:
  - Fix the exposure, it's too dark
  - There's so much traffic going on behind me. Could you make the background black and white and leave me in colour?
  people/0074.jpg:
  - Make her coat forest green
  - The sun was really harsh that morning and my face looks pale and shiny. Can you calm the bright patches down and put a little warmth back in my skin?
  people/0101.jpg:
  - Make her hair a richer copper
  - My friend took this at a funny angle and the whole street is leaning. Could you straighten it without cutting off my head or my shoes?
  people/0200.jpg:
  - Cut her out on a transparent background
  - It looks a bit milky to me, the dress should be properly black. Please deepen the blacks but don't let her hair or face get any brighter.
  contests/074/source.jpg:
  - Took this of my wife under the street lights and it's very yellow and dark. Can you make her easier to see and cut the yellow, while it still looks like night?
  people/0129.jpg:
  - Give it a vintage film look
  people/0078.jpg:
  - Could you give my lips a bit more colour? I forgot my lipstick that day. A soft rose, nothing too bold.
  subjects/0618.jpg:
  - Great holiday shot, but my mum hasn't seen the tattoo yet! Could you take it off my upper arm so it just looks like skin?
clean-up:
  people/0013.jpg:
  - Remove the scooter on the right
  people/0029.jpg:
  - There's a man and a woman standing behind her on the right and they keep catching my eye. Can you take them both out, shadows too?
  - remove the kid in the blue shirt
  people/0074.jpg:
  - Get rid of the green chair
  people/0078.jpg:
  - Could you tidy this for our lookbook? The round vent on the wall next to her bag should go, and so should the gum spots on the pavement.
  people/0041.jpg:
  - Only noticed the blue wheelie bins at the right edge after the shoot. Please paint them out, I'd rather not crop.
  - Remove the white bollard
  people/0139.jpg:
  - The wall is in a bad way at the bottom right. Can you patch the peeling paint so it's all blue, and lose the red pipe sticking out as well?
  people/0142.jpg:
  - Blur the license plate on the black car
  - Someone stepped into my shot and you can see their arm and coat down the left edge. Could you get rid of that?
  people/0002.jpg:
  - Remove the cigarette butt by her feet
  people/0114.jpg:
  - We can't show other brands in this campaign, so please take the white Nike swoosh off the shorts. Everything else stays as it is.
  people/0176.jpg:
  - Remove the plastic bottle
  people/0069.jpg:
  - take out the blue taxi sign
  people/0075.jpg:
  - Is it possible to clear away the people walking in the background? I'd like it to look as if I had the square to myself.
  subjects/0904.jpg:
  - Such a sweet picture of our little one, except for grandpa's leg on the right. Can you remove that, and the white croquet hoop too?
  subjects/0114.jpg:
  - Clean the stains off the concrete
  subjects/0642.jpg:
  - Remove the hose from the ground
  - This is my son's first proper ride on the unicycle and I'd like to print it. Could you take the parked truck out of the background?
  subjects/0456.jpg:
  - Somebody dumped an old monitor in front of our hedge. Can you remove it so there's only the hedge and the pavement?
  subjects/0718.jpg:
  - Remove the loose seeds
  subjects/0362.jpg:
  - The ball is pretty grubby up close. Would you clean off the brown dirt marks but keep the dimples looking real?
  subjects/0781.jpg:
  - Remove the crumb on the table
  subjects/0244.jpg:
  - Remove the text in the bottom right corner
  subjects/1437.jpg:
  - I exported this with my signature on it by mistake and can't find the original. Could you take it off the bottom corner? Leave the writing on the ball.
  regions/000000434204.jpg:
  - remove the pink sticker from the ledge
  - Can you take out the guy in the Marlboro jacket standing behind the ledge? I just want the focus on the skater.
  regions/000000359937.jpg:
  - For our club calendar we only want the double-decker. Please remove the other bus that's poking in on the right.
  regions/000000101787.jpg:
  - Remove the power lines
  subjects/0563.jpg:
  - Could you tidy up the empty half of the pizza box? The grease marks and the stray bits of onion look a bit gross.
interiors:
  regions/000000000802.jpg:
  - Brighten the kitchen
  - I took this from the hallway and got the door frame on both sides. Could you crop that out and make sure the cabinets stand straight?
  - We're thinking of repainting before we let the flat. Can you show me the tan wall in a soft sage green, with the cabinets left as they are?
  regions/000000106235.jpg:
  - Reduce the grain
  - This is for our Airbnb listing and the lamps have turned everything orange. Can you make the colours more natural and lighten the dark armchair corner?
  - Remove the remotes from the tables
  regions/000000108548.jpg:
  - Correct the white balance, the toilet and sinks should be white
  - The hotel wants this for its booking page. Could you remove the hair dryer and its curly cord from the wall, and make the room a little brighter?
  - remove the toilet brush
  regions/000000175364.jpg:
  - Straighten the verticals
  - The window is glaring and the lower cupboards are really dark. Can you even out the light so it looks like a proper estate agent's photo?
  - There's a white sticker on the fridge door and another on the right-hand cooker. Please take them off, and get rid of the greenish tinge on the walls if you can.
  regions/000000232357.jpg:
  - Lift the shadows
  - This is the 'before' shot for our renovation blog. Could you trim off the black border and add the word BEFORE in big white letters at the bottom?
  - Remove the ceiling fan
  regions/000000379349.jpg:
  - Remove the emergency sign from the door
  - We'd like this showroom photo to feel more like a real bedroom. Can you take away the leaflet stand on the bedside table and the price tag on the front of it?
  - Make the headboard dove grey
  subjects/0411.jpg:
  - Change the yellow wall to warm white
  - It's for our autumn stove brochure, so I'd like it to feel cosier. Could you warm the room up and make the fire glow a bit more?
  - Crop to 4:5 around the stove
  subjects/0534.jpg:
  - Much too dark, please brighten
  - I'm posting my home office and the light gave the walls a nasty green-yellow colour. Can you neutralise that, and tone down the glare on the notepad?
  - Remove the wall socket
  subjects/0477.jpg:
  - More contrast and richer colours
  - We're raising money to restore this ceiling and want to show how it could look. Could you touch out the white patches where the paint has flaked off?
  - I'd like this as the cover of our venue's leaflet. Please crop it square with the chandelier in the middle and darken the corners slightly.
  subjects/0585.jpg:
  - There's far too much floor in this shot of our farmhouse hallway. Could you crop most of it off the bottom and calm the orange down a little?
  subjects/0407.jpg:
  - Make it bright and airy
  - This corner of the playroom looks so drab in the photo. Could you make the wall behind the two cans a pale pink so I can see if it's worth painting?
landscapes:
  regions/000000532481.jpg:
  - Level the horizon
  - It was a wild day but the photo looks flat and grey. Could you put some drama in the sky and make the sea more turquoise?
  - Remove the kite in the top left
  regions/000000466547.jpg:
  - Open up the shadows in the trees
  - I'd like to make a postcard out of this. Can you add a white border and 'Greetings from London' across the sky?
  - Could you take out the dark lorry at the left edge and the street lamp poking in above it? They spoil a nice view of the church.
  regions/000000478721.jpg:
  - Crop to 16:9, lose some of the concrete
  - This was late morning and the light is a bit harsh. Could you give it a warm golden-hour feel and make the palms look lusher?
  - Remove the parked cars
  subjects/0703.jpg:
  - Remove the overhead wires
  - The foreground came out really murky. Can you brighten the grass and the train without losing the clouds?
  - Moody black and white
  subjects/0521.jpg:
  - Reduce the blue cast
  - From our safari last year! The far bank looks a bit hazy, could you clear that up and help the elephant stand out from the water?
  - I'd like to use this as a header on my travel blog. Could you crop it to a wide 3:1 strip with the elephant and the tree line still in it?
  subjects/0424.jpg:
  - Get rid of the green tint
  - The sky behind the bell tower is completely blank. Could you swap in a nice blue one with a few light clouds?
  - Bring out the detail in the stonework
  subjects/0433.jpg:
  - Make the hills greener
  - Lovely view from our road trip, apart from the cables running across the hills and the sky. Can you take those out and deepen the blue a little?
  regions/000000344067.jpg:
  - Brighten it by about a stop
  - I shot this from my hotel window in Japan at dusk. Could you give it a cinematic look, with cool shadows and the orange sign and headlight glowing warm?
  regions/000000208901.jpg:
  - Replace the sky with a sunset
  - The sky was nowhere near this dull when I took it. Can you bring back the blue and lighten the underside of the plane a bit?
  regions/000000101787.jpg:
  - Make the clouds stormier
  subjects/0628.jpg:
  - I waited all morning for this stork and got a flat grey sky. Could you give me a blue one instead? Please be careful round the wing tips and the leaves.
  - Sharpen the bird
  subjects/0868.jpg:
  - The forest across the lake looks washed out and bluish. Can you give the trees more depth and a proper green, and leave the dog as he is?
  subjects/0600.jpg:
  - The woods behind the dogs have gone almost black. Could you lighten them so the autumn colours show, without making the rock any brighter?
  regions/000000194322.jpg:
  - The sky is totally burnt out to white here. Is there any way to drop in some soft clouds behind the tree so it doesn't look so empty?
