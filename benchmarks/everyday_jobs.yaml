# Model-written requests, worded as clients word them, and written before any of them was run.
# group: {photo: requests}
products:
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
portraits:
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
clean-up:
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
interiors:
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
landscapes:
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
