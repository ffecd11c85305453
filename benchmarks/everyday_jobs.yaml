# Model-written requests, worded as clients word them, and written before any of them was run.
# group: {photo: requests}
products:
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
    - "Cut out the lipstick and its cap and put them on a blush background, #F6DDE0 is our brand colour."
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
portraits:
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
clean-up:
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
interiors:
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
landscapes:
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
