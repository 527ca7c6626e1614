// Formats that Pillow has no decoder for here, and that the browser may have.

const MOST_PIXELS = 4096 * 4096; // the largest canvas of iOS
const FOREIGN = /^(II\*\0|MM\0\*|....ftyp)/s; // TIFF, and the container of HEIC and AVIF

const decoded = new WeakMap(); // Every correction sends the same file again.

export const isForeign = async (file) =>
  FOREIGN.test(String.fromCharCode(...new Uint8Array(await file.slice(0, 8).arrayBuffer())));

async function toPng(file) {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (bitmap.width * bitmap.height)));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.floor(side * scale));
  const canvas = new OffscreenCanvas(width, height);
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return new File([await canvas.convertToBlob()], file.name.replace(/\.\w+$/, ".png"));
}

/** Null if the browser cannot decode it. */
export function asPng(file) {
  if (!decoded.has(file)) decoded.set(file, toPng(file).catch(() => null));
  return decoded.get(file);
}
