//! Pictures from users' files. Only PNG and JPEG are taken, since neither can hold a script.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n";
const JPEG_START: &[u8] = b"\xff\xd8\xff";
/// The letters in a line of a picture's text.
const LINE_LENGTH: usize = 76;

/// A format of picture file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum ImageKind {
    Png,
    Jpeg,
}

/// Why a file is no picture for a board.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    /// It is of another format.
    #[error("this is not a PNG or JPEG file; save the picture as one of those")]
    Format,
    /// It has more than [`Image::MAX_BYTES`].
    #[error("a picture can have at most {} bytes; save it smaller, as a JPEG", Image::MAX_BYTES)]
    TooManyBytes,
    /// Its width or height is over [`Image::MAX_SIDE`].
    #[error("a picture's sides can have 1 to {most} pixels, not {0} by {1}", most = Image::MAX_SIDE)]
    Size(usize, usize),
    /// It ends too soon, or its header makes no sense.
    #[error("the picture is damaged or cut short")]
    Damaged,
}

/// A PNG or JPEG file that is within the limits. It is cheap to copy.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    kind: ImageKind,
    size: [usize; 2],
    bytes: Arc<[u8]>,
}

impl Image {
    /// The largest file.
    pub const MAX_BYTES: usize = 2 << 20;
    /// The most pixels along a side.
    pub const MAX_SIDE: usize = 4096;

    /// Checks a file. A JPEG loses its Exif data, which may tell where a photograph was taken.
    pub fn from_file(bytes: &[u8]) -> Result<Self, ImageError> {
        let has = |bytes: &[u8], end: &[u8]| bytes.windows(end.len()).rev().any(|it| it == end);
        let (kind, bytes) = match bytes {
            _ if bytes.len() > Self::MAX_BYTES => return Err(ImageError::TooManyBytes),
            _ if bytes.starts_with(PNG_START) => (ImageKind::Png, bytes.to_vec()),
            _ if bytes.starts_with(JPEG_START) => (ImageKind::Jpeg, without_exif(bytes)),
            _ => return Err(ImageError::Format),
        };
        let is_whole = has(&bytes, if kind == ImageKind::Png { b"IEND" } else { b"\xff\xd9" });
        let size = imagesize::blob_size(&bytes).ok().filter(|_| is_whole);
        let size = size.map(|it| [it.width, it.height]).ok_or(ImageError::Damaged)?;
        if size.iter().any(|side| !(1..=Self::MAX_SIDE).contains(side)) {
            return Err(ImageError::Size(size[0], size[1]));
        }
        Ok(Self { kind, size, bytes: bytes.into() })
    }

    /// Reads what [`to_text`](Self::to_text) wrote, and checks it as a file is checked.
    pub fn from_text(text: &str) -> Result<Self, ImageError> {
        if text.len() > 2 * Self::MAX_BYTES {
            return Err(ImageError::TooManyBytes);
        }
        let letters: String = text.split_ascii_whitespace().collect();
        Self::from_file(&STANDARD.decode(letters).map_err(|_| ImageError::Damaged)?)
    }

    /// The file in lines of Base64, as a record holds it.
    pub fn to_text(&self) -> String {
        self.bytes.chunks(LINE_LENGTH / 4 * 3).map(|line| STANDARD.encode(line) + "\n").collect()
    }

    /// The file as a `data:` URL, for a page or an SVG.
    pub fn to_url(&self) -> String {
        let kind = if self.kind == ImageKind::Png { "png" } else { "jpeg" };
        format!("data:image/{kind};base64,{}", STANDARD.encode(&self.bytes))
    }

    /// Its format.
    pub fn kind(&self) -> ImageKind {
        self.kind
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// A JPEG without its APP1 segments. Browsers would also turn the picture by them, and the other
/// renderers would not.
fn without_exif(jpeg: &[u8]) -> Vec<u8> {
    const APP1: u8 = 0xe1;
    const START_OF_SCAN: u8 = 0xda;
    let (mut kept, mut rest) = (jpeg[..2].to_vec(), &jpeg[2..]);
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
        && let Some((segment, after)) =
            rest.split_at_checked(2 + usize::from(u16::from_be_bytes([high, low])))
    {
        if marker != APP1 {
            kept.extend(segment);
        }
        rest = after;
    }
    kept.extend(rest);
    kept
}
