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
