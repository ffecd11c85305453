# Model-written requests, on which Loupe is tuned and its confidence is fitted.
# group: {photo: requests}
products:
  regions/000000125952.jpg:
  - Pure white background please, it's going on eBay.
  - Could you take the luggage tag off the front of the case? It has my details on it.
  - The bag is just a black blob. Lighten it so the pockets and zippers show, and make the wall less yellow.
  - Change the green jacket to burnt orange and get rid of the white label sticking out on the right.
  subjects/0844.jpg:
  - Shot this on an old phone and it's really grainy. Can you clean that up?
  - Cut out the lotion bottle and center it on a white 1000 x 1000 canvas.
  - too dark and dingy, needs to look bright and fresh
  - Hi, please could you crop in closer on the bottle and sharpen the label a bit? Thanks.
  subjects/0899.jpg:
  - Remove the handwritten note at the top.
  - I'm selling my mug collection and the green and red behind this one is a bit much. Could I have it on plain light grey instead?
  - Square crop around the mug, with "$12" in the top right corner.
  - Can you make the green wall a soft cream color? Leave the shelf as is.
  subjects/1027.jpg:
  - My kitchen lights have made this look salmon, but the stereo is really baby pink. Please correct the colour cast.
  - White background with a soft shadow under the boombox, for my Etsy shop.
  - Need the cassette player in mint green.
  - Blur out the junk behind the radio and brighten the whole shot a little.
  subjects/1052.jpg:
  - Way underexposed. Please fix.
  - My dad made this cradle and I'd like it on its own for his website. Can you cut it out as a transparent PNG?
  - Please remove the dark bit of furniture in the bottom right corner and bring out the warmth of the wood.
  - Brighten it up and add "Handmade Cradle - £95" along the bottom.
  subjects/1234.jpg:
  - A customer wants to see how this sofa would look reupholstered in oxblood leather. Could you mock that up, keeping the wood frame the same?
  - Take out the person in the shop doorway, top left.
  - sofa only on an off-white background, 1200px wide
  - The shop window is distracting. Throw the background out of focus so the couch stands out.
  subjects/1309.jpg:
  - Please tone down the flash spots on the turquoise bowl.
  - Could you get rid of the black gap between the boards above the top bowl?
  - These are for my vintage Pyrex listing. I'd like both bowls on white, with a bit more space around them so the handles aren't so near the edge.
  - Add a small, semi-transparent "Nan's Attic Vintage" watermark at bottom right.
  contests/115/source.jpg:
  - The tablecloth has come out lilac and it should be white. Can you sort out the white balance?
  - I'd love this lighter and airier for my bakery's Instagram, and sized to 1080x1080 please.
  - Make the little yellow flowers pink.
  - Please write "Happy 6th Birthday, Ellie!" across the top in a pretty font, not covering the pony.
  subjects/1133.jpg:
  - Jug on a charcoal backdrop please. Don't forget the gap inside the handle.
  - Can you darken the leaves and ground around the pitcher and give the glaze a bit more contrast?
  - We do the same jug in a cobalt blue glaze but I haven't got one to photograph. Could you recolour this one?
  - Enlarge to 1500 x 2000 without it going blocky.
  regions/000000047112.jpg:
  - Make the pizza look more appetizing, it's for our menu.
  - Please remove the hand and salad plate on the right, and the crumb on the rim of the pizza plate.
  - Crop to 16:9 for our Facebook page and put "2 for 1 Tuesdays" on it in bold white letters.
  - Could you blur the restaurant behind? The pizza and the two glasses should stay sharp.
portraits:
  regions/000000253956.jpg:
  - Please remove the cigarette from my hand, my mother is going to see this.
  - The flash gave me red-eye and turned my shirt kind of blue. Can you fix both?
  - Head and shoulders crop in black and white, for an author bio.
  - Make the bow tie dark green.
  regions/000000551757.jpg:
  - Celebrating my last day at work! Could you blur the name and company on the ID card so I can post it?
  - Smooth my skin a little (keep it natural) and brighten my eyes.
  - My hair disappears into black on the left side. Can you lift the shadows there?
  - Give it a soft, faded film look.
  contests/050/source.jpg:
  - Crop to a square headshot for LinkedIn.
  - 'Hello, the rest of our team page has navy backgrounds. Would you change mine to match? The colour is #1F3557.'
  - Whiten my teeth slightly and tidy up the flyaway hairs, please.
  - Can you make my sweater burgundy and the backdrop white?
  contests/123/source.jpg:
  - Remove the socket and cables from the wall.
  - I need this for my work pass. Plain light blue background, 600 x 600 pixels.
  - I look exhausted here. Could you soften the bags under my eyes without making me look like someone else?
  - Photo is washed out, add some contrast. Also take off the small mole on my cheek.
  contests/127/source.jpg:
  - These are my grandparents and it's the nicest one we have of them together. Could you blur the storefront behind them?
  - Please remove the price tags hanging off the rocking chair and the two signs on the wall.
  - Warm it up a touch and add "Happy 60th Anniversary" at the bottom in an elegant script.
  - Could I have just Grandma, from the waist up, cropped for a 5x7 frame?
  contests/158/source.jpg:
  - Reduce the reflection in my glasses, please.
  - 'For the clinic website: replace the background with a clean pale grey and brighten my face.'
  - Too much empty wall above my head. Crop it so it looks like a proper staff photo.
  - Can you clean the cracks and scuffs off the wall, and make my coat look properly white instead of lavender?
  subjects/1112.jpg:
  - Take the beer logo off my hat.
  - The room's a mess, we'd just moved in. Blur it like portrait mode?
  - My face looks really orange and the shadows on it are harsh. Please even out the skin tone and soften the shadows.
  - round profile pic please, keep the whole hat in
  people/0158.jpg:
  - My face is totally in shadow. Can you bring it up without changing my skin tone?
  - Please remove the crowd in the background.
  - Make the sky a richer blue and crop to 4:5 for Instagram, without cutting off my hair or shoes.
  - I'm thinking of buying this dress in yellow as well. Could you show me how it'd look?
  contests/010/source.jpg:
  - The boys got hold of the ink stampers! Can you clean the stamp marks off all three of our faces?
  - Black and white, nice and punchy.
  - Could you add a white border and write "Best Dad Ever" underneath? It's for a Father's Day card.
  - Please get rid of the red scratch on my husband's cheek, and we all look a bit yellow so fix that too.
  subjects/1004.jpg:
  - Crop to portrait around me and brighten it up. I want to send Mum a good picture of the dress.
  - I blend right into all the other gowns. Could you darken the background so mine stands out?
  - Remove the table and chairs on the left.
  - Would love a soft, romantic bridal look on this one.
clean-up:
  regions/000000458756.jpg:
  - Remove the date stamp.
  - Could you take the stickers off the bananas, please? We can't show brands in the school newsletter.
  - Clean up the brown spots on the bananas and brighten the picture.
  - Lose the yellow date in the corner and crop in tighter on the bowl.
  contests/024/source.jpg:
  - I added the Chinese caption in an app and lost the original. Can you take the writing off?
  - Please wipe the splashes and stray bits of food off the sides of the pan.
  - Remove the text and the two little yellow lines next to it, then tone the saturation down a bit.
  - There's a weird blue glare on the right side of the wok. Can you make it go away?
  contests/110/source.jpg:
  - Get rid of the overhead wires.
  - Please remove the red minivan and green up the brown patches in the lawn.
  - I'd like to post this without showing where we live. Could you blur the street name sign?
  - Take out the yellow pole and the small utility post on the grass. Also the trees are very dark, lighten them a bit.
  people/0184.jpg:
  - Can you remove the people walking behind me on the right?
  - That roadworks sign is ruining my outfit shot! Please make it disappear.
  - Replace the metal cover at bottom right with the brick paving, and warm the colours up slightly.
  - passers-by out, and a bit more blur on the street please
  subjects/1101.jpg:
  - Blur the license plates.
  - Would you remove the dark car parked on the far left?
  - Vacation pic from our scooter day. Can you clean the cracks and stains off the driveway and make my face less red?
  - The concrete is blinding, so pull that down, then crop square around me and the moped.
  subjects/1280.jpg:
  - Please take out the player in the background.
  - This is for the club newsletter. Could you remove the boy at the back and brighten it? The hall lighting is awful.
  - Remove the red W logo from the racket strings.
  - The other player is a junior and we don't have consent to show him. Can you pixelate him?
  contests/044/source.jpg:
  - This is the only photo we have of my grandfather as a young man. Please could you clean off the white specks and marks?
  - Very faded. Bring the contrast back.
  - Get rid of the yellow staining so it's a clean black and white, and sharpen his face if you can.
  - Could you remove the dust spots and enlarge it enough for an 8x10 print?
  subjects/0829.jpg:
  - Can you remove the long pole shadow running down the court?
  - Crop in on my two Scotties and lighten their fur so you can actually see their faces.
  - I'd like just the dog on the right, please take the other one out.
  - Erase the white lines from the red part of the court.
  contests/038/source.jpg:
  - A street cleaning truck drove into my holiday photo. Can you remove it?
  - The buildings look like they're falling over. Please straighten.
  - Remove the vehicles on the left and make the sky bluer.
  - Could you clear up the dark shadow on the road at bottom right and brighten my face a little? Thank you!
  subjects/1006.jpg:
  - Remove the dark blobs in the grass behind the gull.
  - Please crop off the pale strip along the top and sharpen the bird.
  - The lawn's a bit scruffy. Could you fill in the bare patches so it's evenly green?
  - Tidy up the bits of dirt in front of the seagull and add a gentle vignette.
interiors:
  regions/000000084284.jpg:
  - Everything is orange. Can you make it look like normal daylight?
  - Please remove the cables hanging over the front of the desk.
  - It's for our office rental brochure. Tone down the glare on the desktop and take the logo off the laptop lid.
  - Crop to a wide 3:1 banner with the laptop and lamp in it.
  regions/000000385026.jpg:
  - Brighten the bathroom but don't blow out the ferns in the window.
  - The whites look purple-grey and the picture's a bit wonky. Could you correct the colour and straighten it?
  - We're thinking about painting the door sage green. Can you show us how that would look?
  - Make the greenery outside more lush and add "Rainforest Suite" at the bottom left.
  regions/000000403353.jpg:
  - Can you open up the shadows? I'd like to see more of the room but still have it feel like evening.
  - Remove the fan from the nightstand.
  - 'For my reading blog: make it warmer and cosier, and put "Just one more chapter" in the dark space at top left.'
  - Moody black and white with a bit of grain.
  regions/000000507904.jpg:
  - Please remove the plastic jug on top of the cistern.
  - This is going on a rental listing. Get rid of the green tinge and take out the toilet brush.
  - Clear all the stuff off the left wall so it's just tile.
  - Could you make the floor tiles slate gray?
  regions/000000557172.jpg:
  - Make this look bright and clean, like a hotel website photo.
  - Remove the tray of toiletries and the little soap dish from the counter, and cut back the yellow cast.
  - Would you crop out the bit of toilet showing on the right?
  - Straighten the verticals, then resize to 1024 x 768 for the booking site.
  regions/000000401416.jpg:
  - The kitchen looks so dull and murky. Could you give it a lift?
  - Remove the dark shiny thing in the bottom right corner.
  - I'm sending this to the letting agent to show the fridge. Please blur my kid's face and brighten the picture.
  - Change the glass splashback behind the hob to deep red.
  subjects/1365.jpg:
  - Please remove the small white labels from the gallery walls.
  - Add the title "New Ceramics, 3-28 May" at the bottom left and make the glaze on the big sphere a bit richer.
  - Can you keep the front sculpture in color and make the rest of the room black and white?
  - Too small and soft for our catalogue. Double the size and sharpen it, please.
  regions/000000535506.jpg:
  - Lighten the bottom half, it's really dark, and reduce the noise.
  - Could you take out the white cord hanging down from the microwave?
  - Remove the bag of chips on the stove and make my T-shirt navy.
  - Our first apartment kitchen! Can you give it a warm 70s snapshot feel?
  regions/000000116270.jpg:
  - You can barely see the flowers. Please brighten them.
  - Clear the clutter around the base of the vase and remove the cord running down the wall.
  - The wall is actually off-white, not brown. Could you correct it?
  - Make the sunflowers pop and crop off the messy table at the bottom.
  regions/000000458255.jpg:
  - Love this one of my daughter and the cat, but it's so dark and orange. Could you brighten it and make the colours natural?
  - Bring out some detail in the cat's fur.
  - Can you change the headboard to a dark teal? Trying to decide on new fabric.
  - Sepia with a thin white border, please.
landscapes:
  regions/000000435206.jpg:
  - Badly overexposed. Please rescue whatever you can.
  - Could you remove the three people on the riverbank and leave the cattle?
  - I quite like the washed-out look. Make it a high-key black and white and add a thin black frame so it doesn't vanish into the page.
  - Panoramic crop, 2:1, losing the empty space at the top.
  regions/000000565248.jpg:
  - Level the horizon.
  - We're both pretty dark against the beach. Can you lighten us up and make the ocean more turquoise?
  - Any chance of a golden hour feel on this?
  - Please put "Beach ride, summer 2019" in the sky at top right, in white.
  subjects/0856.jpg:
  - This is a scan of an old safari slide and the colours have gone muddy. Can you freshen them up?
  - Make the sky blue rather than purple and remove the little dark bird to the right of the elephant.
  - Dramatic black and white, please.
  - Cut the haze over the mountain and crop to 16:9 for my desktop.
  subjects/0912.jpg:
  - I went overboard with the HDR. Could you calm the colors down so it looks natural?
  - Remove the little text my editing app stuck in the bottom left, and trim the black edge on the right.
  - Keep the bus yellow, everything else black and white.
  - Flip it so the bus faces right.
  subjects/0948.jpg:
  - Please remove the power lines on the right.
  - The sky came out white and the hills are hazy. Could you make the sky a nice blue and clear the haze?
  - Boost the colours and add "Greetings from Thailand" along the bottom like a postcard.
  - Make the umbrella red.
  subjects/1066.jpg:
  - Darken the clouds so it looks really stormy behind the iceberg.
  - Could you bring out the blue in the ice and get more texture in the bright parts?
  - I want to get this printed on canvas but the file is tiny. Please upscale it 4x.
  - Square crop, with a wide white mount around it.
  subjects/1276.jpg:
  - Sky's completely blank. Can you swap it for a blue one with a few clouds?
  - Remove the bit of land on the right so it looks like open sea.
  - This was our honeymoon ship! Please brighten the ship and make the water a deeper Mediterranean blue.
  - Resize for a Facebook cover, 820 x 312, with the whole ship in view.
  subjects/1282.jpg:
  - Lift the shadows under the porch so the storefront is visible.
  - Give it an old-West sepia look with darkened corners.
  - There's a yellow-green cast over everything, even the clouds. Could you neutralize it?
  - I'd like the faded sign to be easier to read, and please crop off the road at the bottom.
  subjects/0814.jpg:
  - Could you put some blue in the sky? It was a lovely day but it's come out pure white.
  - Remove the white fence line behind the horses and make the grass greener.
  - Can you make the trees look autumnal? It's for the October page of our yard calendar.
  - Crop to just the foal and soften the background, for a sale ad.
  subjects/0908.jpg:
  - Blank out the number plate, please.
  - Take out the two rocks in the river on the left and brighten the front of the Land Rover.
  - The river looks a bit brown. Could you make the water clearer and bluer?
  - Going on our 4x4 club page. Give it a cinematic colour grade and add "Lake District Weekend" at the bottom.
