import sharp from "sharp";

export const plainPicture = (width = 40, background = "teal") =>
  sharp({ create: { width, height: 30, channels: 3, background } });

export const picture = (...look: Parameters<typeof plainPicture>) =>
  plainPicture(...look)
    .png()
    .toBuffer();
