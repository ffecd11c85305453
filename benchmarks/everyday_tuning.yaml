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
  subjects/0891.jpg:
  - Just the pouch on pure white please, square, for Amazon. Don't lose the little red tab on the side.
  - I also sew this one in blue gingham. Could you turn the red fabric and zip blue so I don't have to reshoot?
  - It's come out a bit dingy and cold, needs to be bright and cheerful for my Etsy shop
  subjects/0958.jpg:
  - glasses + case on transparent bg
  - The whole thing is too yellow, that cloth is meant to be off-white.
  - Can't see any detail in the frames, they're almost black. Lift just the sunglasses a little.
  subjects/0987.jpg:
  - Selling this on eBay. White background, printer centred, 1600 x 1600.
  - The printer looks purplish but in real life it's plain grey. Can you match that?
  - Take the HP logo off the lid
  subjects/1122.jpg:
  - That yellow backdrop was a mistake. Swap it for light grey and give the bowl a soft shadow so it isn't floating.
  - Show me the bowl in coral pink, same shine.
  - Put "Vintage mixing bowl - $28" along the bottom in white
  subjects/1273.jpg:
  - 'Cut out the lipstick and its cap and put them on a blush background, #F6DDE0 is our brand colour.'
  - Change the shade to a deep berry red. Only the lipstick itself, the tube stays as is.
  - Please clear the clutter on the left of the table and brighten the shot
  subjects/1147.jpg:
  - The mug is white bone china and here it looks grey. Get it properly white without washing out the leaves.
  - Solid black behind the mug, no fabric folds showing
  - It leans a little to the left, stand it up straight and sharpen the painted pattern.
  contests/042/source.jpg:
  - Hi, I had to photograph this recliner in the driveway. Any chance you can make it look like a catalogue shot, white background with a natural shadow?
  - upholstery in charcoal grey
  - Get rid of the cord and the controller lying on the seat.
  regions/000000139270.jpg:
  - This is for our menu, make the sandwich look fresher and more appetising
  - Delivery app wants 1200x800 with the sandwich filling most of the frame.
  - Darken and soften the glasses and dishes behind so the eye goes to the plate.
  subjects/1320.jpg:
  - Lose the wall and carpet. I need the churn on white with about 10% margin all round, 4:5.
  - There's a harsh flash glare down the front of the metal, can you calm it down?
  - Add a small semi-transparent watermark "Hartley Antiques" bottom right
  subjects/1393.jpg:
  - Blur the number plate before I list it
  - Why is the sky pink?! Make it a normal pale blue please.
  - The paint looks faded. Give the Land Rover a deeper green and more contrast, leave the grass alone.
  subjects/0921.jpg:
  - I sew these pouches and photograph them on an old blanket, which rather shows. Could you put it on a plain white background for me?
  - The patchwork is much more colorful in real life. Can you bring that out?
  - Square crop for Etsy, and add 'Handmade by Ruth' small in the bottom right corner.
  subjects/1304.jpg:
  - Please take out the three little fabric flowers, they aren't included with the purse.
  - The cloth underneath has come out grey. Can you get it looking properly white, and sharpen up the floral print a touch?
  - Need this 1200 px wide for my online store.
  subjects/1308.jpg:
  - Way too dark. The helmet is supposed to be white.
  - We stock the same helmet with orange reflective stickers. Could you change the yellow ones to orange?
  - Remove the MSA logo and put the helmet on a light gray background.
  subjects/1283.jpg:
  - There's a pink tinge over the whole shot, can you correct it please?
  - Pencil sharpener on pure white, 1600 x 1600, for Amazon.
  - Can I see this with the red plastic in blue instead? Leave the gray parts alone.
  subjects/1211.jpg:
  - cut out the milk can, transparent png pls
  - I'm thinking of respraying this churn and would like to see it first. Make the green a deep navy and the lid white.
  - Could you smooth out the small dents near the bottom of the can?
  subjects/1191.jpg:
  - Swap my kitchen for a soft cream backdrop and give the bowl a subtle shadow so it isn't floating.
  - Please put 'Vintage Pyrex - $65' across the top.
  - Collectors always ask about the pattern, so could you make the white design on the bowl look crisper?
  subjects/1081.jpg:
  - Just the iPod on solid black please, without the sock or the cable.
  - Lighten the bottom half of the iPod a bit, it falls off into shadow. Then crop to 4:5.
  - Put a big red SOLD on this one.
  contests/045/source.jpg:
  - This is for my baking page and the cake looks cold and gloomy. Can you make it warmer and brighter?
  - Clean the crumbs off the board.
  - Crop in close on the cake so there's less of the hob showing, and soften the tiles behind it. Thanks!
  subjects/1257.jpg:
  - Make this burrito look more appetizing, it's going on our menu.
  - Our delivery app wants 16:9 with the whole plate in frame. Can you do that?
  - Lose the tiled table and put the plate on dark charcoal. Add 'Burrito Mojado $11.50' underneath in white.
  contests/118/source.jpg:
  - Blur the number plate please.
  - We're advertising this coach for hire. Could you brighten the side that's in shade and get rid of the red and white barriers on the right?
  - Keep the bus in color and turn everything else black and white, then size it to 1200 x 628 for a Facebook ad.
  subjects/0892.jpg:
  - It's so dingy. The cloth should be white, can you brighten it and fix the colour?
  - Turn the bottle upright and crop square.
  - Could you make the perfume stand out more from the lace? Keep it soft and romantic.
  subjects/1020.jpg:
  - white background for ebay pls
  - Brighten the bottom of the remote and sharpen the buttons.
  - It's leaning a little, please straighten it.
  subjects/1038.jpg:
  - Get these off the carpet and onto a clean white background with a small shadow.
  - We also sell them in sage green. Can you recolour the bottles and leave the pumps white?
  - Crop so they're centred and tone down the flash spots.
  subjects/1085.jpg:
  - Amazon needs the background pure white and the image 2000 x 2000.
  - Could you make the word VEGAN stamped in the bowls easier to read? Please don't change the glaze colour.
  - Add "Handmade stoneware" underneath in small dark grey letters.
  subjects/1452.jpg:
  - Remove the tape from the bottom corner.
  - Swap the checked tablecloth for plain light grey.
  - The silver dial has gone pinkish from the flash. Please correct that and make the display more legible.
  subjects/1453.jpg:
  - Smooth out the backdrop, it has dents and a visible seam.
  - cut out the chair, transparent background
  - Can you show it in a dark walnut finish and crop closer? The grain should still show.
  subjects/1470.jpg:
  - Please clean the lint off the dark cloth.
  - The handle is touching the edge. Can you add some room on the right?
  - It's a little overexposed, bring back the jade colour. Collectors are fussy about that.
  subjects/1127.jpg:
  - 'Make this burger look tastier: brighter, and greener lettuce.'
  - I don't want the kitchen showing. Plain dark background, keep the plate.
  - Put "$6.99" in bold at the top right.
  subjects/0951.jpg:
  - Way too orange. The plate is white.
  - Can you remove the drinking glasses behind the plate?
  - Square crop on the food and brighten it up for our online menu, thanks.
  subjects/1455.jpg:
  - Put the bag on a soft cream background for my shop.
  - make the colours in the print pop
  - The right side is in shadow. Could you even out the light and sharpen the fabric a bit?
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
  subjects/0865.jpg:
  - Centre the mug in a square, 1200 x 1200, with even space all round.
  - The cloth texture still shows under the cup and looks grubby on our site. Can the background go pure white? Keep a little shadow so it doesn't float.
  - The beans look a bit grey. Make them a richer roasted brown, but leave the glaze on the mug as it is.
  - Add "Handmade Stoneware" in small dark letters in the empty space on the right
  subjects/1173.jpg:
  - White background please, it's for eBay.
  - I'm selling this mixing bowl and the Christmas quilt steals all the attention. Could you crop in closer and blur what's around it?
  - We stock the same bowl in cobalt blue. Need that version, with the shine kept.
  - bit dark overall, brighten without turning the red orange
  subjects/1217.jpg:
  - Everything's come out green. The wall is really off-white and only the fan is green, can you correct that?
  - Remove the power cord.
  - The fan sits too far right. Crop to 4:5 with it in the middle, and don't clip the cage or the base.
  - Could you tidy the smudges on the wall and that bright spot near the top right corner? It's going in our vintage shop's newsletter.
  subjects/1438.jpg:
  - Cut the microwave out and put it on plain light grey.
  - You can see my legs reflected in the door! Please get rid of that before I list it.
  - Clear away the scissors, tape, string and pencil lying around it. The red cloth can stay.
  - Lighten the front so the buttons show, and put "$25 - works fine" along the bottom.
  subjects/1330.jpg:
  - Take the hanging tag off the front of the drum.
  - The shop behind is really busy. Darken and blur it so the snare stands out, but keep all the gold hardware sharp.
  - Snare only on solid black, 1600 px wide, for the catalogue
  - Could you bring out the grain in the wood a bit more? That's what people are paying for. Nothing overcooked.
  subjects/0116.jpg:
  - Fix the yellow cast. The lotion is pale pink in real life.
  - Can you lose my hand and show just the bottle, standing upright on white?
  - The writing on the bottle is soft, sharpen it as much as you sensibly can
  - Tone down the streak of glare running through the flower label, and brighten the whole shot a touch.
  subjects/0866.jpg:
  - Crop off the border.
  - I'm putting the car on Autotrader tonight. Please blur the number plate and trim some of the empty paving at the bottom.
  - The paint is silver grey but it looks pinkish here. Get it back to the true colour.
  - How would it look in dark blue? Bodywork only, leave the wheels, lights and windows.
  subjects/1023.jpg:
  - Crop tight on the purse, square, for Etsy.
  - I need the purse on its own without the post, as a transparent PNG.
  - Hi, it's a bit gloomy. Could you lighten it so the weave and the clasp show better? The teal is accurate so please don't shift it.
  - 'Put "New in: tweed coin purses" in white in the dark area above it.'
  regions/000000099053.jpg:
  - Make this look more appetising for our delivery menu, the flash has made it all greasy and harsh.
  - Clean up the sauce drips on the outside of the bowl and the crumbs on the cloth
  - Change the blue tablecloth to charcoal grey.
  - The app wants 1024 x 768 JPEG under 300 KB. The whole bowl has to be in the picture.
  subjects/1222.jpg:
  - Swap the gravel for a clean white background and give the bowl a soft shadow.
  - square crop, bowl in the centre
  - We're trying out a sage green glaze. Can you mock it up on this one without losing the melon-skin texture?
  - The inside of the bowl is washed out. Pull the highlights back a little, and take the purple tinge out of the stones.
  subjects/1136.jpg:
  - I shot this at a jaunty angle and now regret it. Straighten it so the bowl sits level.
  - Get rid of the rounded white corners, I want a normal rectangular photo.
  - The bowl should be milk white, not lilac grey. Fix that and let the turquoise pattern pop slightly.
  - Put the bowl on a soft cream backdrop to match my other listings. Careful not to lose either handle.
  subjects/1076.jpg:
  - Wipe the fingerprints and smears off the screen.
  - Just the monitor and its stand on white please. No carpet, no cables.
  - It leans a little, can you square it up?
  - Remove the tangle of leads in front and add a "FOR SALE £30" label in the bottom right corner.
  subjects/1352.jpg:
  - Brighten it up, the left side especially is lost in shadow.
  - Could I have the bag against pale grey instead of the wall and table? Keep the straps.
  - Customer asked to see it with the red leather in mustard yellow. Dots and the face on the flap stay the same.
  - Add a small see-through "© Juniper Leather" at the bottom right so people stop pinching my photos.
  subjects/1498.jpg:
  - Remove the spoon handle sticking out of the bowl, and the little bits peeking over the rim.
  - Too moody for a kitchenware shop. Make it light and fresh.
  - 'Amazon main image: pure white background, 2000 x 2000, bowl filling about 85% of the width.'
  - make the bowl duck-egg blue
  subjects/1135.jpg:
  - I'm only selling the iPod, not the laptop, so please cut out the iPod in its clear case and put it on white.
  - Blur the keyboard and screen behind it.
  - It looks dull and slightly green. Clean up the colour and give the red some life.
  - Crop square around the box and write "Brand new, sealed" across the top.
  subjects/1260.jpg:
  - Blur what's on the screen, it has my name and my kid on it. The rest of the phone should stay sharp.
  - Rotate so the phone is level, then crop closer.
  - That murky olive background is horrible. Plain white with a light drop shadow, please.
  - Make the screen black as if it's switched off
  subjects/1410.jpg:
  - Turn the blue sombrero red. Pom-poms stay white.
  - Both hats on a transparent background, for a party flyer.
  - Can you put "Fiesta Sale - 20% off" on the wall above the hats in big bold letters?
  - The ground and wall look so dirty. Clean up the worst of the stains and warm the picture a little.
  subjects/0259.jpg:
  - Lose the coins, just the pouch on white.
  - The black linen is a solid blob on my phone. Lift it enough to see the fabric, without it going grey.
  - Need this square for Instagram but don't crop any of the pouch, pad it with white if you have to.
  - Show the embroidered motif in gold thread instead of white.
  subjects/1099.jpg:
  - Brighter, with a properly white plate and a golden waffle.
  - There's a bit of a green cup at the very top, please take it out.
  - We do a veggie version too. Could you remove the bacon and leave the waffle untouched?
  - 'For the menu board: add "Waffle & Bacon $8.50" at the bottom, easy to read from a distance.'
  subjects/1406.jpg:
  - Way too orange. The puck is black and the circle around the logo is white.
  - Isolate the puck on white, centred, 1000 px square.
  - Dust specks off the puck please, and sharpen the logo a little.
  - Crop in and lighten the shadows so collectors can see the condition of the edge. Don't retouch any marks.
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
  subjects/0842.jpg:
  - I look orange in this. Can you get my skin back to normal?
  - Blur the food court behind me, like portrait mode
  - Head and shoulders square for my profile pic, and a bit more light on my face please.
  subjects/0915.jpg:
  - The flash has made his face really pale and shiny, tone it down and put some warmth back.
  - whiten teeth slightly
  - Black and white for a gig flyer, with "Live this Friday" in the dark area top right.
  subjects/1149.jpg:
  - Even out the redness in his skin but keep the stubble and texture, he shouldn't look airbrushed.
  - His eyes get lost under the hat. Brighten them up a touch.
  - Old western feel please - sepia, some grain, darker corners
  contests/083/source.jpg:
  - Could you put a plain light grey background behind me? It's for my CV.
  - Soften the shadows under my eyes and make my lips a slightly deeper rose.
  - I'm thinking of dyeing my hair, can I see it chestnut brown?
  contests/031/source.jpg:
  - Need the blue background changed to white for a visa application
  - Crop to passport size, 35 x 45 mm at 300 dpi, head centred.
  - Make the tie dark green, and my face is a little washed out so add some colour there too.
  contests/021/source.jpg:
  - Love this one but it's so dark. Brighten it and keep the cosy restaurant mood.
  - Change my cardigan to emerald green
  - Too much table! Crop in on me and my glass, 4:5 for Instagram.
  contests/059/source.jpg:
  - We need the shirt in sage green for the lookbook. Keep the linen texture.
  - Take out some of the empty sky above his head, final ratio 3:4
  - Give it a warm summer film look, Portra-ish, nothing heavy.
  people/0191.jpg:
  - Remove the two people behind me
  - Can you make a LinkedIn headshot out of this? Chest up, square.
  - My face is a bit in shadow and the street on the right is glaring. Balance them please.
  people/0099.jpg:
  - Shot into the sun and she's too dark. Bring her up without blowing out the street any more.
  - The flare has made it all milky, I want the contrast back and the dress a rich blue
  - Golden hour vibe pls
  people/0161.jpg:
  - Jacket in mustard yellow, keep the check pattern.
  - Cut her out full length as a PNG, bag included, it's going in a magazine collage
  - Keep the red jacket in colour and turn everything else black and white.
  subjects/0853.jpg:
  - I look exhausted. Can you lighten the circles under my eyes?
  - Blur out the bathroom behind me and crop it square for my profile pic.
  - The flash has turned my face orange, please give me a normal skin tone.
  subjects/1249.jpg:
  - Be kind and soften my wrinkles a little, would you? I still want to look like me!
  - Take the shine off my forehead and calm down the redness in my cheeks.
  - Could I have a plain pale lilac background instead of all that clutter?
  people/0024.jpg:
  - My face is in shadow compared with the rest of me. Could you brighten it?
  - Change the red outfit to emerald green.
  - Please remove the people at the right edge, and give the photo a warm, late-summer film look.
  people/0097.jpg:
  - Whiten my teeth slightly, nothing Hollywood.
  - Hi! This is for my outfit blog. Could you make the trousers navy and take out the person standing on the left?
  - I need a head-and-shoulders crop on a light gray background for LinkedIn.
  people/0157.jpg:
  - My jacket and tights disappear into the archway. Can you lift the dark areas so the outfit shows?
  - Make the purple bag and shoes red.
  - Black and white please, with a thin white border.
  people/0082.jpg:
  - Could you get rid of the red spray paint marks on the sidewalk?
  - Make it fit an Instagram story without cutting off my head or shoes.
  - A light touch-up on my skin, please, and a deeper berry colour on my lips.
  contests/098/source.jpg:
  - I love this one of me and the puppy but it's so washed out. Can you tone down the glare and fix the greenish tint?
  - Crop to the two of us and write 'Welcome home, Mochi' along the bottom.
  - More background blur, like portrait mode.
  contests/085/source.jpg:
  - This is my mum in the eighties and the print has faded. Could you bring back the contrast and trim off the white edge at the bottom?
  - Sepia, please.
  - I'd like to frame this for my mother's 65th. Can you enlarge it so it prints nicely at 7 x 5 inches?
  contests/106/source.jpg:
  - Take the squeeze bottle next to the plate out of the shot.
  - Our chefs have switched to black jackets. Could you change his from blue to black for the website?
  - Darken the kitchen behind him so he stands out, and caption it 'Meet our Head Chef'.
  subjects/1116.jpg:
  - It's a bit dull and murky, could you brighten it up? It's going to their gran.
  - Crop so the three kids are centered and give it a soft vignette.
  - This is for the nursery newsletter and we don't have permission for the boy on the right. Please blur his face only.
  regions/000000241668.jpg:
  - Our wedding photos all came out yellow. Could you get the skin and the dress looking natural?
  - Remove the white thing on the furniture at bottom right and soften the background.
  - A classic black and white version please.
  subjects/0810.jpg:
  - Square crop around his face for a profile picture.
  - The bushes are a really harsh yellow-green, can you calm them down?
  - Please soften the shadows under his eyes and clean up the little marks round his mouth.
  subjects/1086.jpg:
  - This is for our clinic's website. Please brighten it and make my coat properly white.
  - Remove the two pictures from the wall.
  - Whiten my teeth a little and take the redness down, nothing obvious.
  subjects/1302.jpg:
  - Can you take the yellow filter off this?
  - Make my lips a deeper red
  - Smooth my skin a bit and make the eye pop, but no plastic look.
  subjects/1404.jpg:
  - Remove the people in the background.
  - His face is dark and orange under the hat. Could you lighten it and make the skin tone more natural?
  - crop to 8x10 portrait
  contests/007/source.jpg:
  - Brighten this up and get rid of the yellowish tint please!
  - There's a black pole coming out of my head, can you remove it?
  - Add "Happy Birthday!" across the top in gold.
  contests/107/source.jpg:
  - Her abaya is just solid black here. Can you show some of the folds without washing it out?
  - Remove the plant above his head and blur the background a little.
  - Could we have a warm, soft look for our anniversary album?
  contests/119/source.jpg:
  - Extend the backdrop on both sides to make it square, don't crop us.
  - We blend into the background. Please make it a lighter grey.
  - black and white, with "Save the Date" at the top in an elegant font
  people/0122.jpg:
  - Crop to a waist-up shot for my work profile and brighten my face.
  - Could you smooth the creases in my shirt and remove the little spot on it?
  - remove the metal posts on the left
  regions/000000025603.jpg:
  - My daughter looks blue-green in this light. Can you fix her skin colour?
  - Remove the glass in front of her.
  - Crop in on her and reduce the graininess, please.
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
  contests/027/source.jpg:
  - My hair and jacket vanish into the background. Can you lift the dark areas a bit while keeping it a night shot?
  - Remove the blurry hand at the left edge and the bright light just above my head.
  - Square profile picture, head and shoulders, 800 px.
  - moody black and white please
  contests/055/source.jpg:
  - These are my parents in the eighties. Could you soften the hard shadows on their faces? Please don't change their features at all.
  - Crop from the waist up for a 5x7 frame, with the whole parasol in.
  - Blur the bushes behind them a little.
  - Add a white border with "Happy 40th Anniversary" underneath in an elegant font.
  contests/061/source.jpg:
  - Crop away the patterned mount and the writing so it's only the portrait, nice and straight.
  - Could you colourise this photo of my mum? Natural, not garish.
  - Clean off the little dust spots and restore some contrast. The mole on her cheek is real, so leave that.
  - Give it a gentle sepia tone and enlarge it to twice the size.
  contests/113/source.jpg:
  - Remove the black bollard at the bottom right.
  - Can you take the tattoo off my ankle and foot? It's for a more conservative client.
  - Skirt in emerald green, same print.
  - The shade has made everything blue. Warm it up and make sure the white jacket keeps its detail.
  contests/008/source.jpg:
  - He's got snack all over his mouth, could you clean that up? Grandma wants a copy.
  - Brighten his face and clothes but don't wash out the sunset.
  - Take out the rusty pipe on the left
  - It's for his party invite, so please write "Leo is 3!" in the sky on the left, not over his helmet.
  contests/126/source.jpg:
  - Remove the people behind my son, and the camera on the tripod.
  - Can you give me only his painting, cropped and squared up, so I can print it?
  - His face is a bit dark and yellowish. Fix that, and keep the colours in the painting as they are.
  - Blur the classroom. He and the picture he's holding should both stay sharp.
  regions/000000519208.jpg:
  - Too dark, especially his face. Brighten it.
  - Take the red lettering off the sweatshirt, he doesn't work there any more.
  - We need a 4:5 crop for the keeper profile page with his face and the elephant's eye both in it.
  - His ear and cheek are very red. Calm that down a bit and keep the skin looking real.
  subjects/1195.jpg:
  - I can hardly see myself. Lighten my face and hair without making my skin tone paler or blowing out the white outfit.
  - Get rid of the person in pink in the background.
  - Crop to head and shoulders for WhatsApp
  - Reduce the flash shine on my face and give the skin a very light retouch.
  people/0182.jpg:
  - Make the sweater burgundy.
  - The pavement is blinding. Bring the highlights down and add a bit of contrast.
  - Could you make my white socks black? They're all I can see.
  - Waist-up crop with the whole bag showing, and a softer background, for the lookbook.
  contests/035/source.jpg:
  - Remove the lead ropes on both sides, but leave the halter on the horse.
  - The horse and the stable are quite dark next to her white top. Can you even it out?
  - Vertical 4:5 crop of the two of us and the horse's head, please.
  - Warm, soft film look, and dim those bright gaps in the planks behind us.
  contests/064/source.jpg:
  - The branches are distracting. Throw the background out of focus.
  - His skin looks washed out by the flash, please put a little warmth back in. Suit and bag colours must not change.
  - Need the bag in black for the second colourway.
  - Replace the woods with a plain warm grey studio backdrop
  contests/128/source.jpg:
  - This is my great-grandfather. Please clean up the specks and the line down the left side, and keep him looking like himself.
  - It's so grey and flat, give it proper blacks and whites.
  - Colourise it. The uniform and cap would have been khaki, with brass badges.
  - 'For the remembrance booklet, add a caption below the picture: "Lt. Arthur Hale, 1896-1917".'
  contests/156/source.jpg:
  - Tidy the flyaway hairs around my head.
  - My arms and face are overexposed, can you bring some tone back?
  - Remove the headphone cable hanging down my dungarees. Keep the headphones.
  - 'I''d like this as my LinkedIn photo: head and shoulders, square, on a plain light background.'
  contests/108/source.jpg:
  - Cut the player out with his bat, transparent background, for the team poster.
  - Lift the shadow under the helmet so his eyes show more.
  - The jersey has gone pinkish under the floodlights. It should be white.
  - Remove the logo from the helmet, and crop to 5:7 upright for a trading card.
  contests/030/source.jpg:
  - Old scan, very blurry. Can you make the faces clearer?
  - The colours have drifted and the blacks look purple. Restore them, and tone down the glare on her face.
  - I only need the woman. Crop to a head-and-shoulders portrait of her.
  - Smooth out the grain and make it black and white with a thin white border.
  regions/000000060932.jpg:
  - Brighten the guests at the back without losing the detail in the groom's white suit.
  - Could you take the shine off his forehead and soften the lines under his eyes? Subtle, he'll hate it if it looks airbrushed.
  - 8x10 portrait crop of the groom, including his raised hand.
  - Warm sepia with a light vignette, to match the rest of the album
  regions/000000463557.jpg:
  - It feels cold and dull. Make it warmer and a bit brighter.
  - Somebody's sleeve is poking in on the left edge, please remove it.
  - Black and white, except for his blue shirt.
  - The flowery cushion is so busy. Can you soften and darken the surroundings so he stands out more?
  subjects/0382.jpg:
  - Mum and Dad, 1971. Their skin has gone very orange and dark in the scan, can you make it natural?
  - Take out the bits of window at the top so it's a plain wall.
  - Reduce the grain and enlarge it enough for a 4x6 print, no cutting off feet.
  - Centre them, and add "Summer 1971" small in the bottom corner.
  subjects/1362.jpg:
  - Brighten it, the blouse and the paper trees should look white.
  - Change the tights to navy.
  - Could you remove the shadow I'm casting on the wall? Leave the paper cut-outs alone.
  - My face and arms look flushed. Less red please, but keep the pink of the tights.
  people/0178.jpg:
  - I'm thinking of going copper. Can you show me with that hair colour?
  - Remove the pink phone from my hand
  - Clean up the chipped paint on the door, and the scribbles on the white wall on the right.
  - Make it 1080 x 1920 for a story, full length, with slightly deeper blacks.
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
  subjects/0881.jpg:
  - Take the sticker off the top apple.
  - There's something dark poking into the top left corner, get rid of it and make the counter look whiter
  - Retouch the little spots and marks on the apples so they look perfect
  subjects/1364.jpg:
  - remove all the traffic cones
  - Lose the big cone on the right and the bits of cone at the edge, then crop so my car is in the middle.
  - The spectators and parked cars in the back are distracting, can you throw them out of focus?
  subjects/1064.jpg:
  - Can you take the football out? I just want the puppy.
  - The lawn's all patchy and dry in front, please green it up
  - That big dark shadow on the grass behind him is too heavy. Lighten it.
  subjects/1161.jpg:
  - A man wandered into the background of my recital photo. Please remove him.
  - Take the painting off the wall on the right, we don't have the rights to show it.
  - Reduce the shine on my forehead and the pinkness in my arms
  people/0090.jpg:
  - Remove the couple standing on the right.
  - Clear out all the passers-by so she has the plaza to herself, then crop to 2:3 with her centred
  - The background is really washed out, pull it back a bit but don't darken her.
  contests/009/source.jpg:
  - Paint out the poles in the bottom right corner
  - The field slopes, can you level it and crop closer on the plane?
  - Such a dull day. Clean up the murky colours and make the biplane stand out from the trees.
  subjects/0846.jpg:
  - This is a scan, please trim off the white edges.
  - Our lawn was burnt that summer. Could you make the grass a healthy green? It's for the limo hire website.
  - It's a little soft and faded - sharpen it up and double the size
  subjects/1118.jpg:
  - fork out please
  - Rotate so the remote is dead straight and crop in around it.
  - Phone pic, grainy and yellow. Can you clean both up?
  people/0185.jpg:
  - Get rid of the woman with the tan bag behind her, careful with the turquoise clutch.
  - There's a red pipe thing on the wall at left that keeps catching my eye. Remove it.
  - Take the print off the T-shirt so it's plain white
  regions/000000262148.jpg:
  - Cut the black bars off both sides
  - Remove the floodlight and its pole behind his hand, it looks like he's holding it.
  - Blur the faces in the crowd and lighten the skater, he's nearly a silhouette.
  people/0094.jpg:
  - Remove the man in the black coat walking behind me.
  - Could you clear all the passers-by out of the background and warm the picture up a little?
  - The building behind me is so busy. Please throw it further out of focus.
  subjects/1267.jpg:
  - Can you take out the two people watching on the left? I just want my son on his unicycle.
  - Erase the white board in the bottom right corner and the green trash can.
  - Crop tighter on the rider and the wooden frame, then sharpen.
  subjects/1113.jpg:
  - Please remove the little wooden boat at the top.
  - It was a gorgeous day but this looks so gloomy. Brighten it and make the sea more turquoise.
  - We've bought this boat and are renaming her. Could you take the old lettering off the purple hull?
  subjects/1088.jpg:
  - Get rid of the spectators' heads along the bottom, including the chap in the hat.
  - Blank out the writing on the advertising boards behind the car and give the shot more punch.
  - Wide 3:1 crop around the car for my Twitter header.
  subjects/0825.jpg:
  - no knife please
  - There's a scrap of something white in the top left corner. Would you remove it, and make the figs a slightly fresher green?
  - Could you tidy up the brown spots on the fig skins? It's for our farm shop leaflet.
  contests/001/source.jpg:
  - Can you clear the dead leaves off the deck?
  - Remove the black umbrella base at the top and lighten the cat a bit.
  - She's sitting in the shade and you can barely see her stripes. Please bring out the detail in her fur.
  contests/003/source.jpg:
  - Pixelate both license plates.
  - Please take out the officer in the background on the right, then crop to 16:9 for our news page.
  - Could you patch up the cracks in the road on the right-hand side?
  regions/000000332078.jpg:
  - Remove the utility poles on the right.
  - Clean the mud off the side of my truck and lighten up the shadows around the wheel.
  - Much as I love him, the dog isn't part of the sale! Can you take him off the roof?
  contests/131/source.jpg:
  - Remove the knife and crop it square.
  - A few of the apple pieces had started going brown by the time I took this. Can you make them match the fresh ones?
  - 'For a recipe card: take away the two stray cubes at the top right, and add the text ''Step 2: Dice the apples''.'
  subjects/0929.jpg:
  - Could you lose the golfer's foot in the background?
  - Take the lettering off the ball and make the grass look lusher.
  - We're using this on the club flyer. Mirror it so the ball is on the right, and put 'Spring Open, May 12' on the left.
  people/0030.jpg:
  - Remove the man on the right.
  - Could you tidy the flyaway ends of her hair and lift the blacks so the jeans show some detail?
  - The blue trailer is distracting. Make it grey or something.
  people/0056.jpg:
  - Take out the guy in the background please.
  - remove the yellow cones and the shopping bag
  - My outfit is black but it looks purple and faded here. Can you correct it?
  subjects/1041.jpg:
  - Can you remove the spectators standing behind the car?
  - Take the number 430 off the door.
  - The road's got a purple cast. Fix that and crop away some of the empty tarmac.
  regions/000000155341.jpg:
  - Remove all the overhead cables.
  - Blur the number plate and the faces in the red car, it's going on a public page.
  - Gloomy. Could you brighten it and put some blue in the sky?
  regions/000000370208.jpg:
  - There's someone's leg at the left edge, please get rid of it.
  - I'm selling the bike. Can you remove the parking meter behind it?
  - Make everything black and white except the bike.
  subjects/1483.jpg:
  - Please clear all the mess off the floor behind my puppy!
  - Lighten his face so you can see his eyes.
  - crop to portrait and blur the room, it's for his adoption profile
  contests/073/source.jpg:
  - Remove the car key and the black case at bottom left.
  - Can you take out the hands on the left side? I just want the table.
  - Blur the QR code on the table card and make the food look more vibrant.
  contests/032/source.jpg:
  - Remove the half elephant on the right.
  - The ground and sky are burnt out, can you pull them back?
  - Bring out the texture in the elephant's skin and warm it up slightly.
  subjects/1003.jpg:
  - I've lost my original. Please remove my signature from the bottom right.
  - Get rid of the dark fruit at the top so there's only one.
  - Square crop on the main fruit with a subtle vignette.
  contests/157/source.jpg:
  - Could you remove the bit of tape on the front of the box?
  - Take out the person in the top left corner.
  - Make the icing whiter and the pink writing stronger so it reads clearly.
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
  people/0167.jpg:
  - Remove the two people walking away on the right.
  - There's a small figure in turquoise at the left edge. Crop or paint them out, whichever looks better.
  - I'd like the street completely empty apart from her. Don't touch the handbag or her hand.
  - Take the painted markings off the road and tone down the glare on it.
  people/0179.jpg:
  - Someone's half in the shot on the right edge, please get rid of them.
  - remove the lamp post
  - Could you clear all the people in the distance and make the sky a slightly deeper blue?
  - 'Tidy the ground: the little bits of debris and the stray shadow on the left. My own shadow should stay.'
  regions/000000311303.jpg:
  - We can't show the Pepsi branding. Make it a plain blue cup.
  - Remove the grey stone thing in the bottom left corner.
  - Wipe the sauce smear off the left of the plate, and brighten the sandwich and salad.
  - Can you lose the person sitting opposite and the chair legs at the top? Cropping a little is fine so long as the cup stays whole.
  subjects/0321.jpg:
  - Remove the overhead wires from the sky.
  - The slide has gone purple with age. Please correct the colour.
  - That green pole in front spoils it. Take it out along with the little bollard beside it.
  - Blank out the Corona advert on the side, leaving a plain cream panel, so we can put our own wording there.
  subjects/1281.jpg:
  - Remove the player standing in the background.
  - Shell aren't our sponsor any more. Can you take their logo off both shirts?
  - Get rid of the kit bag and the yellow rope behind him, then brighten it slightly.
  - Clean the flying bits of mud out of the bottom left
  subjects/0902.jpg:
  - Peel the sticker off.
  - Can you heal the big split in the skin so it looks like a perfect apple? Keep the Cox label.
  - Sticker and scar both gone, please, and make it brighter and fresher.
  - The background has dark flecks in the corners and looks dingy. Make it smooth and clean.
  subjects/1290.jpg:
  - Take out the bike in the bottom left corner.
  - Remove the pedestrians crossing in front of the bus.
  - The bare branches hanging in from the top look messy, could they go? Buildings should stay as they are.
  - 'For the school brochure: remove the dark car behind the bus and lighten the bus a little.'
  contests/034/source.jpg:
  - Remove the key safe. I don't want it showing in the public listing.
  - Blur the house number so it can't be read.
  - Patch the slot in the wall above the sign, and the crack across the middle, keeping the render texture.
  - Lose the yellow plate at the bottom and straighten the picture a touch.
  contests/101/source.jpg:
  - Remove the gull at the top right whose head is hidden, and its reflection too.
  - I only want the bird on the left. Take the other two out.
  - Smooth away the brownish streaks in the water on the left.
  - Crop off the empty water at the bottom, and get the blue tint out of the feathers.
  people/0162.jpg:
  - Take out the people in the background.
  - There's a blurry figure in white right next to my arm, can you remove just that one?
  - The wall behind me slopes. Level it out if you can without cutting my head or shoes.
  - Clean the marks off the ground and lift the dark corners, I want it bright and minimal.
  people/0192.jpg:
  - Remove the police officer.
  - Please get rid of the orange lettering behind her head, we can't have other brands in the post.
  - Take away the blue barrier and the pink paint marks on the road.
  - Too much going on behind her. Blur it all heavily so nobody else is recognisable.
  regions/000000360960.jpg:
  - Remove the two officers on the left.
  - Blur the face of the man on the right, I haven't got a release from him.
  - Could you clear out everybody except the person with the umbrella? I want to print it for the hallway.
  - Paint out the blue lines on the pavement, then make everything black and white apart from the umbrella.
  regions/000000423617.jpg:
  - Blur all the number plates.
  - Remove the big black sign and its post from the grass.
  - Take the yellow taxi out, the article is about the buses.
  - The bottom edge is messy, with blurry red leaves and bits of vehicles. Can you clean that up or crop it away?
  subjects/1468.jpg:
  - Remove the bags on the grass by my feet.
  - Take out the guy at the far left edge
  - Can you clear the red towel and the other people's stuff from the lawn behind me? Leave the towel I'm standing on.
  - Fill in the dry patches so the grass is evenly green, and lighten my face.
  subjects/0970.jpg:
  - Remove the blue thing on the left.
  - I want only the salt shaker and the worktop, so take out the dish rack and whatever's at the edges.
  - The dark specks around the shaker look like crumbs. Clean up the bigger ones.
  - Crop the clutter out, upright format, shaker in the middle, and sharpen it a bit.
  subjects/0867.jpg:
  - This is for her adoption page and the wire fence makes it look like a prison. Can you remove it?
  - Fill in the cracks in the concrete.
  - Clean the tear stains under her eyes and the dirt on her paws, but don't alter her markings.
  - Tidy up the specks on the ground, brighten it and crop square around the dog.
  subjects/0369.jpg:
  - Remove the two cars that are partly in frame, left edge and bottom right.
  - The road sign and its poles look like they're growing out of the cab. Please take them out.
  - We're selling the truck, so remove the "M.P.S RACING" lettering from the trailer and the cab.
  - Blur the reg plate and crop to a 16:9 with less road.
  subjects/0875.jpg:
  - Remove the black frame and the thin white line.
  - There's a stray shred of cheese sticking out at the left of the crust, can you get rid of it?
  - Fill the dark area at the top with more of the baking paper so it's one even background.
  - Take off the border, correct the yellow tint and save it 1200 px wide for the blog.
  subjects/1063.jpg:
  - Remove the coil of cable next to the traffic light. Keep the wire it hangs from.
  - all wires out please
  - Can you clear the bare trees so there's only sky behind the signal?
  - Get rid of the branches coming in on the right, and lighten the housing, it's very dark.
  contests/139/source.jpg:
  - I shot this through my car window. Remove the dark piece of the frame in the bottom left.
  - Take out the white SUV on the right.
  - The red lantern and the lamp posts above the roof are distracting, could you remove them? Don't retouch the test car itself.
  - Cut the haze from the glass and add "SPY SHOT" in the top left corner.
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
  contests/040/source.jpg:
  - Our room looks gloomy and greenish. Make it bright and clean for Booking.com.
  - Remove the air conditioner and the socket under it
  - We've replaced the carpet since, it's a warm beige now. Can you update the photo?
  contests/054/source.jpg:
  - The bedding has a lilac tint, it should be crisp white.
  - Change both blue headboards to dark green
  - Website banner, 1920x800, keep both beds in. And ease off the glare from the window if you can.
  subjects/1194.jpg:
  - Remove the date stamp and the remote on the coffee table.
  - What would the walls look like in a soft blue-grey? Trim stays white.
  - The sofa is just a black blob, bring out the leather and lighten the room generally
  regions/000000453634.jpg:
  - Way too yellow. The toilet and sink are white.
  - Brighten this up for the rental listing and make the chrome sparkle
  - Square crop around the toilet and shower tray, with less shadow in the corners
  subjects/1011.jpg:
  - Please take down the family photo above the piano.
  - The walls have gone peachy and the carpet looks lilac. Neutral colours please, but keep the piano's rich wood.
  - Straighten the verticals, the lamp and piano look like they're falling outwards
  subjects/1058.jpg:
  - The floor looks purple, it's really a warm walnut. Please correct it.
  - Lighten the stove so you can see the ironwork, and clean up the noise
  - Add the caption "Installed by Northside Stoves" on a dark strip at the bottom.
  subjects/1345.jpg:
  - Paint the wall pale sage, leave the window frame and skirting white
  - The floorboards are too dark and orange. Lighter, more like natural oak.
  - It feels cold and clinical, could you warm it up a little?
  regions/000000056344.jpg:
  - Blur what's on the two monitors, there's work stuff on there.
  - Desk is too dark to see. Open up the shadows but don't let the screens get any brighter.
  - Crop off the empty wall to 16:9 and give it a cool, moody tech look
  regions/000000520199.jpg:
  - Remove the bags on the floor in front of the table
  - For our coworking brochure, could this be lighter and airier, with less of that yellow-green on the walls?
  - Take the lettering off the back of the black T-shirt.
  regions/000000491008.jpg:
  - The restaurant looks drab. Warm and inviting please, and bring out the colours in the mural.
  - Make the two of us and the pizza stand out more from the busy wall
  - Facebook post, 1080 square, with "Family run since 1987" across the top.
  regions/000000555009.jpg:
  - Please clear the bottles and the can off the right side of my desk.
  - I want to post my setup but there's work stuff showing. Can you blur what's on all three screens?
  - Tone down the blue glow and brighten the dark corners.
  regions/000000113488.jpg:
  - Open up the shadows in the train windows a little.
  - Could you give this a cool blue tone and some film grain? It's for an EP cover.
  - Remove the person at the far end of the platform and make it 1920 x 1080 for my desktop.
  regions/000000322517.jpg:
  - Everything has gone red in the candlelight. Can you make the colours more natural without losing the cosy feel?
  - The phone screen on the right is really distracting, please dim it.
  - Darken it slightly and add 'Now taking holiday reservations' at the bottom in an elegant font.
  subjects/1255.jpg:
  - Far too yellow. The throne should look gold, not like custard.
  - Crop to portrait with the throne dead centre, and bring up the detail in the dark velvet behind it.
  - We're planning a stage set based on this room. Could you show all the red fabric in royal blue?
  subjects/1269.jpg:
  - Can you brighten the room without blowing out the monitor?
  - Remove the half a clock at the top and fix the orange cast.
  - Make the screen black, like it's switched off.
  subjects/1295.jpg:
  - The cabinets look like they're leaning. Could you straighten the verticals?
  - I'm redoing the office, what would these filing cabinets look like painted matte black?
  - Make the walls off-white and remove the socket down by the skirting board.
  subjects/1134.jpg:
  - Please take the kids' alphabet poster and the light switch off the wall.
  - Could you give this that light and airy look you see in home magazines?
  - Make the tabletop a darker walnut shade.
  contests/047/source.jpg:
  - Overexposed. Pull it back so you can actually see the office.
  - Add 'Desks from £15 a day' in navy in the empty space at the top.
  - It feels a bit clinical for our homepage. Can you warm it up and remove the paper tray on the left?
  contests/096/source.jpg:
  - I took this through glass at the museum. Could you remove the reflections and little dots of light around the vase?
  - Brighten the vase only, keep the room dark.
  - Remove the label card and clean up the low-light noise.
  regions/000000450561.jpg:
  - Half my kitchen counter is in deep shadow and the blender is glaring. Can you even out the lighting?
  - Take out the pen lying on the recipe, and blur the mess at the back.
  - Resize to 500 px wide for my blog and put '© Dana's Kitchen' in a corner.
  regions/000000000139.jpg:
  - The whole room is far too yellow. Natural colours please, it's for the estate agent.
  - Remove the woman by the kitchen.
  - Can you make the green chimney wall light grey and brighten the dark corner under it?
  regions/000000131074.jpg:
  - Please remove the handbag from the bench.
  - Brighter, with crisp white sheets, but keep the cosy glow from the lamp.
  - Take the green tag off the bolster and crop to 16:9 for our booking page.
  regions/000000221708.jpg:
  - Can you tone down the orange and lighten the floor? It's for our cabin's Airbnb listing.
  - remove the magnets and the flash glare from the fridge
  - Too much floor. Crop it to landscape.
  regions/000000354306.jpg:
  - The top is blown out and the sink is in the dark. Please even out the exposure.
  - Walls should be white, not yellow-green.
  - Clear the clutter from around the tap and straighten the verticals.
  regions/000000262227.jpg:
  - Blur the text on the monitor, it's our library system.
  - Could you take the orange cast out of the room and brighten it? The screen is fine as is.
  - Remove the Dell logo from the laptop.
  regions/000000552775.jpg:
  - lol can you get my husband's head out of this, I only wanted the oven and cookies
  - It's foggy and grainy. Please clean it up.
  - Remove the papers stuck up at top left and fix the pinkish colour.
  subjects/1182.jpg:
  - Remove the bottle in front of the monitor and the cables on the floor.
  - The back of the room is too dark, lighten it.
  - Could you make the light look like daylight instead of yellow bulbs?
  subjects/1074.jpg:
  - Get rid of the dark blurry border.
  - Brighten the gym, especially the woman on the left, and keep the mats from going neon.
  - Make the punching bag red to match our logo.
  subjects/1062.jpg:
  - Please remove the slogans from the showroom walls.
  - The floor looks pink. Make it neutral grey and bring up some detail in the front of the car.
  - Need this as a 1200x628 banner.
  contests/152/source.jpg:
  - Remove the person at the end of the tunnel.
  - Can you lighten the walls so the stone texture shows? Don't lose the atmosphere.
  - less orange, and take out the pipe along the left wall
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
  contests/109/source.jpg:
  - Remove the sign from the door and the light switch next to it.
  - Could you show the walls in a soft sage green? Door and cabinet stay as they are.
  - I'd like to use this to show the studio itself, so please take me out of the picture.
  - It's a mirror shot and the sign reads backwards. Flip it, and make the room a bit less yellow.
  regions/000000011813.jpg:
  - Take the red sign off the wall and the sheet of paper off the fridge.
  - The lower half of the room is murky. Open up the shadows without blowing out the wall.
  - Remove the cable dangling from the camera.
  - Black and white with good contrast, cropped 4:5, for our behind-the-scenes page.
  regions/000000294920.jpg:
  - Fix the purple-blue cast, it should feel like warm candlelight.
  - Very grainy. Can you clean it up?
  - Remove the jar behind the candle.
  - Crop square around the wine glass and candle, and calm the glare from the laptop screen if any of it still shows.
  regions/000000350679.jpg:
  - We're the venue and want this for our website. Brighten the room and make the walls less yellow, keeping the dress white.
  - Blur the faces of the guests in the background, not the couple.
  - Please remove the empty plate from the cake table.
  - The panelling on the right is leaning. Can you straighten the verticals?
  contests/095/source.jpg:
  - Lighten the room so you can see the wallpaper and the TV unit. The screen is bright enough already.
  - Replace the football with a blank dark grey screen, keep the cat in front.
  - Crop off the black at the bottom, make it square.
  - The TV is slightly crooked, level it and take the glare down a bit.
  subjects/1224.jpg:
  - Clear the newspapers and the blue cup off the table.
  - The kitchen looks reddish and dingy. Give it neutral, daylight colour.
  - Could you lighten the dark wood panelling? I'm wondering how it would look in pale oak.
  - Crop out the dark doorway on the right and sharpen it up a little.
  subjects/0999.jpg:
  - Show me the floor in a lighter, natural oak rather than this red.
  - The sunlight has burnt out the left side of the dog. Recover what you can and warm the room slightly.
  - Remove the corner of grey rug on the right so it's all floorboards.
  - We're thinking of reupholstering the chair. Make the striped fabric plain navy and leave the wooden frame.
  subjects/1477.jpg:
  - Paint the wall white, and lose the marks on it.
  - 'Balance the light: the corner''s too dark and the sunny patch on the blanket is too bright.'
  - Remove the green cloth hanging behind the dog.
  - It's for our holiday cottage page. Add "Dogs welcome" at the top in white and crop to 4:5.
  retouch/fivek_10_input.png:
  - The room looks so grey and flat. Make it bright and cheerful.
  - Take out the second toy car that's cut off at the bottom.
  - Bring up the colours in the play mat, but keep his skin natural.
  - This is going on our nursery's website, so blur the child's face and lighten the dark area under the furniture.
  contests/018/source.jpg:
  - Can you take me out of the picture? It's the only photo I have of the bathroom.
  - Tiles should be clean white, they look beige and dingy here.
  - Make the brown door frame matt black.
  - Remove the bright light reflection above my head, and the pipe at the bottom left.
  regions/000000213003.jpg:
  - 'Declutter the desk: the mugs, the cables and the plastic bag. Lava lamp stays.'
  - Blur the laptop screen.
  - Take the two signs off the cubicle wall, HR won't like them.
  - The office looks dim and brownish. Brighten it for our careers page and crop to 16:9.
  regions/000000231125.jpg:
  - Everything's yellow-green from the lights. Correct it so the pastries look golden.
  - The neon sign is blinding, tone it down.
  - Crop to the counter and the trays, landscape, for our Google listing.
  - It was taken through the shop window and looks milky. Can you add clarity and clean the spots off the big pot?
  regions/000000237517.jpg:
  - Make the patio look like a warm summer evening, it's a bit cold and purple now.
  - Remove the blue bucket behind the chair.
  - Lift the shadows on the table and the succulents without overexposing the plates.
  - For the rental listing, could you make the lawn greener and clean the crumbs off the tabletop?
  contests/077/source.jpg:
  - Change the red throw to mustard yellow.
  - There's a hazy glare at the top from the window. Reduce it so the brick wall and shelves look richer.
  - Too much empty sofa at the bottom. Crop it to 4:3 landscape.
  - I'm choosing new covers, so can I see the sofa in dark green? Don't tint the cat or the blanket.
  subjects/1213.jpg:
  - The kitchen tiles are white, not green-grey. Please fix, and brighten the corners.
  - Clean the stains off the wooden worktop, keeping the grain.
  - Try the splashback tiles in pale blue.
  - Crop off the black rail at the bottom and remove the bits poking in at the top of the wall.
  subjects/1274.jpg:
  - The sofa is just a black hole. Bring out the leather so you can see its shape.
  - Make the purple blanket blue, keep the stripes.
  - Can you soften the flash reflections on the leather and make the whole thing feel cosier?
  - crop out the floor on the left and centre on the cat
  subjects/0350.jpg:
  - Fix the cat's glowing eyes.
  - The window sill runs uphill, can you straighten it?
  - Freshen up the paintwork. The window frame should be white, and the wall on the right has scuffs.
  - Remove the cat, I need a picture of just the window and sill for the fitter.
  subjects/0816.jpg:
  - Make the plant pot terracotta.
  - The balcony's white panel is glaring and the doorway is too dark. Even out the exposure.
  - Could I see the red-brown woodwork painted anthracite grey?
  - Crop 4:5 around the planter and add "Small balcony ideas" as a heading for Pinterest.
  subjects/1070.jpg:
  - Remove the bowler so we have a clean shot of the lanes. The ball can stay.
  - Less orange, and give the mural at the back more punch.
  - Take the Brunswick logos off the back wall.
  - Make a Facebook cover, 820 x 312, showing the pins, with the words "Friday Night Bowling".
  contests/133/source.jpg:
  - Clear the toys and knick-knacks from under the monitor.
  - It's dim and blue in my study. Make it look like warm lamplight.
  - Get rid of the tissues and the purple packet on the left, please.
  - Blur the writing in the notebook and brighten the desk a little, the cat should stay sharp.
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
  contests/023/source.jpg:
  - Remove the hiker and the shadow, I only want the field and sky.
  - More drama in the clouds, and lift the field a bit
  - Make a 9:16 phone wallpaper with the walker in it
  contests/078/source.jpg:
  - The pagoda's too dark, I can't see any of the red woodwork. Keep the mist though.
  - Cut through the haze and make the trees greener
  - Moody fine-art black and white with a thin white border, I'm going to frame it.
  contests/103/source.jpg:
  - Sky is blank white. Can we have some blue in it?
  - take out the two parked cars on the left
  - Turn the trees autumn gold for our October newsletter.
  contests/099/source.jpg:
  - The sides are nearly black, open up the forest so you can see the leaves
  - The path has a weird purple tint. It should be earth brown.
  - Could you give this a soft fairytale glow, with the light coming from the end of the trail?
  subjects/0903.jpg:
  - Someone went overboard with the filter. Make the colours natural again and lose the dark corners.
  - Make it a postcard - white border and "Greetings from Scotland" in an elegant font
  - Brighten the moat and the grass in front, the castle is fine as it is.
  subjects/0862.jpg:
  - The snow is blue, make it white
  - It's hazy and soft like the lens was fogged up. Can you make it crisp?
  - Crop out the leaning tree trunk on the left and warm it up for our Christmas card.
  subjects/1159.jpg:
  - The sky is grainy and a bit purple. Smooth it out and make it a clean blue.
  - Remove the 4x4, just the empty track please
  - Wide cinematic crop with a teal and orange grade
  regions/000000032773.jpg:
  - The hills in the distance are washed out, bring some depth and colour back into them.
  - Remove the person standing on the right-hand platform
  - Can you do that tilt-shift thing so it looks like a model railway?
  contests/079/source.jpg:
  - Overexposed and faded. I'd like proper blacks and a punchy orange on the engine.
  - Give it a soft sunset sky and warm the rest to match
  - Flip it so the train heads left, and crop to 7x5 for the layout. Don't worry about the lettering.
  contests/053/source.jpg:
  - Clear some of the dust haze so the bus at the back shows better.
  - Sky's a bit nothing, deepen the blue without touching the people on the roof
  - Make it look like a 1970s travel magazine photo
  regions/000000269314.jpg:
  - There's a cat up this banana tree but nobody ever spots him! Could you lighten him so he stands out?
  - Deeper blue sky, please.
  - Remove the big leaf poking in at the bottom right and boost the greens.
  regions/000000415748.jpg:
  - The fort walls are bleached out by the sun. Can you bring some detail back into them?
  - Turn this into a postcard with a white border and 'Greetings from Jaipur' at the bottom.
  - I'd love this to look like a faded 1970s travel photo.
  subjects/0935.jpg:
  - Take the power lines out of the sky.
  - Make the clouds more dramatic and the diner's pink roof really pop.
  - That black car drove by just as I hit the shutter. Any chance you can remove it?
  subjects/0996.jpg:
  - The grass was still dead from winter. Could you make it green?
  - Crop off some of the empty foreground and give it a golden hour feel.
  - This is the only copy I have and it's tiny. Please make it three times the size.
  subjects/1348.jpg:
  - The sunset was so much richer than this. Can you put the orange and pink back in the sky?
  - Lighten the field and trees, and make the wine label easier to read.
  - Please write 'Anderson Valley, summer 2019' in white over the dark area at the lower left.
  contests/062/source.jpg:
  - Can you swap the grey sky for a sunny blue one?
  - Level the horizon and brighten our faces.
  - The sea looks like dishwater. Make it a nice clear blue please.
  contests/089/source.jpg:
  - There's someone crouching by the shore who shows under the table on the left. Could you remove them?
  - Cut the haze on the mountains, and tone down the fake-looking green of the turf.
  - Moody and cinematic, please.
  contests/100/source.jpg:
  - Could you make the bear's fur whiter? He looks a bit yellow.
  - Remove the dark weeds in the foreground and darken the edges slightly.
  - High-contrast black and white, cropped to 10 x 8 for a camera club print.
  subjects/1189.jpg:
  - The road is way too bright, can you bring it down?
  - Give the trees autumn colours and take out the other cart in the distance.
  - There's a cold blue-green cast on this holiday snap. Could you sort it out?
  subjects/1033.jpg:
  - Please remove the dead leaf in front of the turtle's nose.
  - Looks kind of flat. Add some contrast and make the sand more golden.
  - Can you crop this for a Facebook cover and add 'Maui 2023' on the right?
  regions/000000063217.jpg:
  - Such a grey day. Could you give it a blue sky with a few clouds?
  - Remove the small boat on the left.
  - Cut the haze and make the ship's hull a clean white.
  contests/012/source.jpg:
  - The snow's too blue and dark, make it bright and white.
  - Make my jacket red so I stand out.
  - Could you remove the lens flare spots on the left and add some drama to the clouds?
  contests/015/source.jpg:
  - Straighten the horizon.
  - Please make the sunset richer and lift the shadows on the rock. Keep it believable.
  - I'd love this as my desktop wallpaper, 1920x1080.
  subjects/1480.jpg:
  - Moody black and white with a dramatic sky, please.
  - The sea is sloping. Level it and crop off some of the sand.
  - Can you bring out the rust and detail on the wreck?
  subjects/0949.jpg:
  - Remove everyone else so it's just the two of us on the beach.
  - give it a golden hour feel
  - Could you clear the haze over the cliffs and make the water bluer?
  subjects/1100.jpg:
  - It's a bit bleached by the midday sun. Can you add depth and richer colour?
  - Make the sky a deeper blue.
  - Add more space on the left so the antelope has room to walk into.
  subjects/1080.jpg:
  - Remove the fence at the top and the two cows in the distance.
  - The grass looks artificial. Please make it a more natural green.
  - Lighten the cow's face and sharpen it a bit, it's for our farm website.
  regions/000000181303.jpg:
  - He's backlit, can you brighten him without changing the background?
  - It looks milky. More contrast and a warmer summer feel please.
  - Could you make the trees and grass look like autumn?
  subjects/1012.jpg:
  - The sky is pure white. Put a real one in.
  - Can you bring back the valley? It's all lost in haze.
  - Fix the purple tint and remove the wire fence.
  subjects/0805.jpg:
  - Lift the shadows on us and the dog, please.
  - Tone down the glare on the river and make the greens richer.
  - Can you make this 9:16 for my phone lock screen without cutting anyone off?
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
  contests/011/source.jpg:
  - Make the sunset richer, with more pink and orange in the clouds. Leave the horses their natural colour.
  - Remove the brown horse.
  - I'd like it as a 1920 x 1080 desktop wallpaper with both horses in.
  - The foreground is a bit heavy, lift the shadows in the grass and the track.
  contests/075/source.jpg:
  - More drama in the clouds, please. Keep it black and white.
  - Remove the tower block on the skyline.
  - Take out the man and his whip, I want only the arch and the empty square.
  - Give it a wide white mat and a thin black frame, like a gallery print.
  contests/112/source.jpg:
  - The woods look washed out. Deepen the greens and add some contrast.
  - Could you turn the foliage to autumn gold? Rider and horse unchanged.
  - Remove the fallen logs and dead branches on the right.
  - Square crop for our trail rides ad, with "Ride the Aspens" along the top.
  contests/151/source.jpg:
  - The snow's come out grey. Make it white without losing the texture.
  - Remove the railing and the tree trunk along the top edge.
  - Cover the dirty patch under the bench with snow
  - 'Turn this into our Christmas card: a slightly cool, wintry tone and "Season''s Greetings" in the snow at the bottom.'
  regions/000000349184.jpg:
  - The blossom looks blue, and it was a lovely pale pink. Can you fix that?
  - Remove the people in the distance under the trees.
  - Get rid of the bag strap sticking out of the bench.
  - Soft, warm spring feel, and crop some of the paving off the bottom.
  subjects/1259.jpg:
  - Remove the 4x4 and leave the track running into the trees.
  - The grass is almost neon. Make it a more natural green.
  - Could you grass over the muddy ruts? And hide the number plate.
  - Pull back the burnt-out bushes on the left and give it a late afternoon glow.
  subjects/1368.jpg:
  - Replace the grey clouds with a clear blue sky.
  - Rotate it so the tower stands upright.
  - High-contrast black and white, dark stormy sky.
  - Brighten the glass a little and put "Offices to Let" in the sky at top left.
  subjects/0883.jpg:
  - The sea was much more turquoise than this. Bring the colour back, but not on my shirt.
  - I'm in shadow and the bay is too bright, can you balance the two?
  - Take me out, I'd love just the view.
  - Clear the haze on the far trees and level the shoreline.
  subjects/0015.jpg:
  - The sky is completely white. Put in a soft blue one.
  - Remove the buildings behind the canal.
  - Fix the brown patches in the grass, and lighten the puppies so their faces show.
  - Panoramic 2:1 crop for our website header, all three pups in.
  contests/052/source.jpg:
  - Remove the toy, I want the volcano on its own.
  - Make the smoke plume and the sky more dramatic, and brighten the dark plain below.
  - Fill in the hole in the ledge at the bottom left.
  - Make it a postcard with a white border and "Greetings from Bromo".
  contests/125/source.jpg:
  - Take the hydrant out of the field.
  - The lawn is patchy and dry. Can you make it lush, without it looking fake?
  - Warm golden-hour light, please, and blur the trees a bit.
  - Crop to 3:2 landscape with the fence and the full hydrant in view.
  contests/150/source.jpg:
  - Far too gloomy. Brighten it and remove the green-grey tint.
  - Swap the sky for a sunset and warm the rest to match.
  - Remove the trees on the right so the horizon is clean, and blank the number plate.
  - I like the mood, I just want more definition in the clouds and a little detail in the ground.
  regions/000000114692.jpg:
  - Make the wet cobbles gleam more, with deeper blacks.
  - Remove the person by the shelter on the left. The couple with the umbrella must stay.
  - Crop to a square built around the couple.
  - Could you colour just the umbrella red and leave the rest black and white?
  regions/000000425989.jpg:
  - Remove the green and red lens flare spots.
  - This is the only copy I have and it's tiny. Enlarge it 4x, as clean as possible.
  - The snow and the rider are dark against the sun. Lighten them and keep the sky as it is.
  - bluer sky, crisper snow
  subjects/1457.jpg:
  - The scan is dark and muddy. Please make the canyon look like it did in daylight.
  - Remove the little raft in the distance on the left.
  - The river and rocks have a purple tinge. Correct it, leaving our raft yellow.
  - Sharpen it a bit and add "Grand Canyon, Day 3" at the top left for our trip album.
  subjects/0980.jpg:
  - Get some detail back in the white water.
  - Crop square on the bears and the jumping salmon.
  - Lighten the front bear's face and sharpen the fish. Nothing else, please.
  - I want this as my phone wallpaper, 1080 x 1920, with the water a little more blue-green.
  subjects/1021.jpg:
  - Can you add some sunrise colour to that blank sky? Gentle, it was a frosty morning.
  - Remove the dog so I have only the frosty field.
  - Make the frost brighter and crisper, but keep her coat that rich brown.
  - 'January page of our calendar: crop to 4:5 and add "January" at the bottom.'
  subjects/1178.jpg:
  - Remove the stop sign, and the wires in the top left corner.
  - The sun has made the trees hazy. Cut through that and bring out the autumn colours.
  - It's tilting a bit to the right, please level it.
  - Give it a faded 1930s postcard look to suit the car.
  photos/kodim07.png:
  - It's dull and muddy. Make it look like a sunny day in Bermuda.
  - Change the shutters to a deep blue, without touching the flowers in front.
  - Remove the brown shrub and the leaf tips along the bottom edge.
  - Upright 5x7 crop for a greetings card, with the pink hibiscus and the red one below it.
  subjects/1043.jpg:
  - The sea looks pale and lilac. Make it a fresher blue-green.
  - Level the waves and centre the seal, keeping all of its reflection.
  - Warm it up like early evening on the beach, with a little more contrast.
  - Add "Please keep your distance" across the surf at the top. It's for a beach notice, so it needs to be very legible.
