# Canvases by the name that a request uses: "product shot for amazon", "resize for pinterest".
# `share` is how much of the canvas a product fills, along the side that limits it.
# Sites change their rules, so check them before a large job.
amazon: {width: 2000, height: 2000, share: 0.86}
ebay: {width: 1600, height: 1600, share: 0.85}
etsy: {width: 2000, height: 2000, share: 0.75}
google shopping: {width: 1500, height: 1500, share: 0.85}
shopify: {width: 2048, height: 2048, share: 0.8}
walmart: {width: 2200, height: 2200, share: 0.86}

facebook: {width: 1200, height: 630}
facebook cover: {width: 1640, height: 624}
linkedin banner: {width: 1584, height: 396}
twitter header: {width: 1500, height: 500}
youtube thumbnail: {width: 1280, height: 720}
instagram: {width: 1080, height: 1080}
instagram portrait: {width: 1080, height: 1350}
instagram reel: {width: 1080, height: 1920}
instagram story: {width: 1080, height: 1920}
linkedin: {width: 1200, height: 627}
pinterest: {width: 1000, height: 1500}
tiktok: {width: 1080, height: 1920}
twitter: {width: 1600, height: 900}
youtube: {width: 1280, height: 720}
