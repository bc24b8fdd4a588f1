//! Users' pictures, which lie under all that is drawn on a page.

use henka_scene::{Image, ImageKind};
use resvg::tiny_skia::{self, FilterQuality, IntSize, Pattern, Pixmap, SpreadMode, Transform};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::PictureError;
use crate::path::{Rect, Xy, rounded};

/// A picture in its place.
#[derive(Debug, Clone)]
pub struct Backdrop {
    pub image: Image,
    /// Where the whole of it would lie.
    pub frame: Rect,
    /// The part of the page in which it shows.
    pub window: Rect,
}

impl Backdrop {
    pub fn moved(self, by: Xy, scale: f32) -> Self {
        let moved = |rect: Rect| Rect::new(by + rect.from * scale, rect.size() * scale);
        Self { frame: moved(self.frame), window: moved(self.window), ..self }
    }

    pub fn to_svg(&self) -> String {
        let attributes = |rect: Rect| {
            let [x, y, width, height] =
                [rect.from.x, rect.from.y, rect.size().x, rect.size().y].map(rounded);
            format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
        };
        let (window, frame, url) =
            (attributes(self.window), attributes(self.frame), self.image.to_url());
        let view = format!("{} {}", self.window.from, self.window.size());
        format!(r#"<svg {window} viewBox="{view}"><image {frame} xlink:href="{url}"/></svg>"#)
    }

    /// Its pixels, as they look on white paper.
    pub fn pixels(&self) -> Result<Pixmap, PictureError> {
        let damaged = || PictureError::rendering("the picture behind the board is damaged");
        let mut pixels = match self.image.kind() {
            ImageKind::Png => Pixmap::decode_png(self.image.bytes()).ok(),
            ImageKind::Jpeg => jpeg(self.image.bytes()),
        }
        .ok_or_else(damaged)?;
        // The colours are premultiplied, so this much white shows through.
        for pixel in pixels.data_mut().chunks_exact_mut(4) {
            let white = u8::MAX - pixel[3];
            pixel.iter_mut().for_each(|part| *part = part.saturating_add(white));
        }
        Ok(pixels)
    }

    /// Paints those pixels on a band of a PNG, where `place` takes the page to the band.
    pub fn paint(&self, pixels: &Pixmap, band: &mut Pixmap, place: Transform) {
        let Self { frame, window, .. } = self;
        let scale = frame.size().x / pixels.width() as f32;
        let fit = Transform::from_scale(scale, scale).post_translate(frame.from.x, frame.from.y);
        let shader =
            Pattern::new(pixels.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, fit);
        let paint = tiny_skia::Paint { shader, ..Default::default() };
        let rect = |it: &Rect| tiny_skia::Rect::from_ltrb(it.from.x, it.from.y, it.to.x, it.to.y);
        if let Some(shown) = rect(frame).zip(rect(window)).and_then(|(a, b)| a.intersect(&b)) {
            band.fill_rect(shown, &paint, place, None);
        }
    }
}

fn jpeg(file: &[u8]) -> Option<Pixmap> {
    let options = DecoderOptions::default().set_max_width(Image::MAX_SIDE);
    let options = options.set_max_height(Image::MAX_SIDE).jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(file, options);
    let (samples, (width, height)) = (decoder.decode().ok()?, decoder.dimensions()?);
    // A grey picture has one sample to a pixel, whatever was asked for.
    let each = samples.len().checked_div(width * height).filter(|each| *each > 0)?;
    let opaque = |it: &[u8]| [it[0], it[1 % each], it[2 % each], u8::MAX];
    let pixels = samples.chunks_exact(each).flat_map(opaque).collect();
    Pixmap::from_vec(pixels, IntSize::from_wh(width as u32, height as u32)?)
}

/// The red, green and blue of some opaque pixels.
pub fn rgb(pixels: &Pixmap) -> Vec<u8> {
    let mut colours = Vec::with_capacity(pixels.pixels().len() * 3);
    for pixel in pixels.pixels() {
        colours.extend_from_slice(&[pixel.red(), pixel.green(), pixel.blue()]);
    }
    colours
}
