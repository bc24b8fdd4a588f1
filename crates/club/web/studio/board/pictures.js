// Pictures to trace a board over. They are the club's files, so that games can show them too.

import { organise } from "../../lib/organiser.js";
import { fileStem, store } from "../../pages/fields.js";

/** A photograph is scaled to fit so many pixels a side. */
const LONGEST_SIDE = 1600;

/**
 * A camera's JPEG is often too large, and lies on its side without the data that the server drops.
 * @param {File} file
 * @returns {Promise<Blob>}
 */
async function upright(file) {
  const image = file.type === "image/jpeg" && (await createImageBitmap(file).catch(() => null));
  if (!image) return file;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.width * scale, image.height * scale];
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob((it) => resolve(it ?? file), "image/jpeg", 0.85));
}

/**
 * @param {File} file
 * @returns {Promise<string | null>} its name in the club
 */
export async function storePicture(file) {
  return store("picture", fileStem(file) || "picture", await upright(file));
}

/** @param {string} name */
export async function fetchPicture(name) {
  /** @type {{text: string}} */
  const { text } = await organise(`files/picture/${encodeURIComponent(name)}`);
  const image = new Image();
  const kind = text.startsWith("/9j/") ? "jpeg" : "png";
  image.src = `data:image/${kind};base64,${text.replace(/\s/g, "")}`;
  await image.decode();
  return image;
}
