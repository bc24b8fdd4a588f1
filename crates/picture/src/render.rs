//! From SVG to PNG and PDF.

use std::io::Write;

use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, TextStr};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Tree};
use svg2pdf::ConversionOptions;

use crate::backdrop::{Backdrop, rgb};
use crate::canvas::Lettering;
use crate::column::Block;
use crate::document::{Page, Window};
use crate::font::Font;
use crate::path::{ORIGIN, Rect, Xy};
use crate::{Document, MAX_PIXELS, PictureError, font};

const DOTS_PER_MM: f32 = 300.0 / 25.4;
const POINTS_PER_MM: f32 = 72.0 / 25.4;
/// Many programs refuse a picture with a longer side, in pixels.
const LONGEST_SIDE: f32 = 16_000.0;
/// A PNG is drawn so many pixels at a time, to bound its memory.
const BAND_PIXELS: u32 = 1 << 19;

fn parse(Block { canvas, size }: &Block) -> Result<Tree, PictureError> {
    let fontdb = font::database(canvas.runs().any(|run| matches!(run.font, Font::System(_))));
    let mut options = Options { fontdb, ..Options::default() };
    // Each run names the font that it was measured in.
    options.font_resolver.select_fallback = Box::new(|_, _, _| None);
    Tree::from_str(&canvas.to_svg(*size, "", Lettering::Text), &options)
        .map_err(PictureError::rendering)
}

pub fn png(drawing: &Block) -> Result<Vec<u8>, PictureError> {
    let (tree, size) = (parse(drawing)?, drawing.size);
    let density = DOTS_PER_MM
        .min((MAX_PIXELS as f32 / (size.x * size.y)).sqrt())
        .min(LONGEST_SIDE / size.x.max(size.y));
    let [width, height] = [size.x, size.y].map(|side| ((side * density) as u32).max(1));
    let scale = size.x * density / tree.size().width();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Default);
    let (per_metre, unit) = ((density * 1000.0).round() as u32, png::Unit::Meter);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit }));
    let mut writer = encoder.write_header().map_err(PictureError::rendering)?;
    let mut stream = writer.stream_writer().map_err(PictureError::rendering)?;
    let rows = (BAND_PIXELS / width).max(1);
    let backdrops = &drawing.canvas.backdrops;
    let decoded = backdrops.iter().map(Backdrop::pixels).collect::<Result<Vec<_>, _>>()?;
    for top in (0..height).step_by(rows as usize) {
        let place = |scale| Transform::from_scale(scale, scale).post_translate(0.0, -(top as f32));
        let band = Pixmap::new(width, rows.min(height - top));
        let mut band = band.ok_or_else(|| PictureError::rendering("it is too large"))?;
        band.fill(Color::WHITE);
        for (backdrop, pixels) in backdrops.iter().zip(&decoded) {
            backdrop.paint(pixels, &mut band, place(density));
        }
        resvg::render(&tree, place(scale), &mut band.as_mut());
        stream.write_all(&rgb(&band)).map_err(PictureError::rendering)?;
    }
    stream.finish().and_then(|()| writer.finish()).map_err(PictureError::rendering)?;
    Ok(file)
}

pub fn pdf(document: &Document) -> Result<Vec<u8>, PictureError> {
    let mut writer =
        Writer { pdf: Pdf::new(), next: Ref::new(1), embeds_text: !document.has_outlines };
    let [catalog, tree, info] = [(); 3].map(|()| writer.next.bump());
    // The sheet is stored once, however many pages show a part of it.
    let sheet = document.sheet.as_ref().map(|sheet| writer.embed(sheet)).transpose()?;
    let pages = document.pages.iter().map(|page| writer.page(page, sheet, tree));
    let pages = pages.collect::<Result<Vec<Ref>, _>>()?;

    let mut pdf = writer.pdf;
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    let mut catalog = pdf.catalog(catalog);
    // Sizes on paper are true sizes, so the print dialogue should not offer to fit the page.
    catalog.pages(tree).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
    catalog.finish();
    let title: String = document.title.chars().filter_map(font::printable).collect();
    pdf.document_info(info).title(TextStr(&title)).creator(TextStr("Henka"));
    Ok(with_sorted_resources(&pdf.finish()))
}

/// The converter lists a drawing's resources, a line each, in the order of a hash table. To sort
/// each run of such lines moves no object, so the file's table of offsets stays right.
fn with_sorted_resources(file: &[u8]) -> Vec<u8> {
    let is_resource = |line: &[u8]| {
        let Some(entry) = line.strip_prefix(b"      /") else { return false };
        entry.ends_with(b" 0 R\n")
            && entry.iter().all(|it| it.is_ascii_alphanumeric() || b" \n".contains(it))
    };
    let mut lines: Vec<&[u8]> = file.split_inclusive(|byte| *byte == b'\n').collect();
    lines.chunk_by_mut(|a, b| is_resource(a) && is_resource(b)).for_each(<[_]>::sort_unstable);
    lines.concat()
}

struct Writer {
    pdf: Pdf,
    next: Ref,
    embeds_text: bool,
}

/// A drawing in the file, where it fills the unit square, and its size in millimetres.
#[derive(Clone, Copy)]
struct Embedded(Ref, Xy);

impl Writer {
    fn embed(&mut self, drawing: &Block) -> Result<Embedded, PictureError> {
        let tree = parse(drawing)?;
        let convert = |embed_text| {
            svg2pdf::to_chunk(&tree, ConversionOptions { embed_text, ..Default::default() })
        };
        // If one of the system's fonts cannot be embedded, outlines still print.
        let (chunk, root) = convert(self.embeds_text)
            .or_else(|_| convert(false))
            .map_err(PictureError::rendering)?;
        let before = self.next.get() - 1;
        let renumber = |old: Ref| Ref::new(before + old.get());
        chunk.renumber_into(&mut self.pdf, renumber);
        self.next = chunk.refs().max().map_or(self.next, |last| renumber(last).next());
        Ok(Embedded(renumber(root), drawing.size))
    }

    fn embed_backdrop(&mut self, backdrop: &Backdrop) -> Result<Ref, PictureError> {
        let (pixels, id) = (backdrop.pixels()?, self.next.bump());
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&rgb(&pixels), 6);
        let mut image = self.pdf.image_xobject(id, &packed);
        image.filter(Filter::FlateDecode);
        image.width(pixels.width() as i32).height(pixels.height() as i32).bits_per_component(8);
        image.color_space().device_rgb();
        Ok(id)
    }

    fn page(
        &mut self,
        page: &Page,
        sheet: Option<Embedded>,
        tree: Ref,
    ) -> Result<Ref, PictureError> {
        const OWN: Name = Name(b"Page");
        const SHEET: Name = Name(b"Sheet");
        let Embedded(own, size) = self.embed(&page.drawing)?;
        let show = |content: &mut Content, name: Name, at: Xy, size: Xy| {
            content.save_state().transform([size.x, 0.0, 0.0, -size.y, at.x, at.y + size.y]);
            content.x_object(name).restore_state();
        };
        let points = size * POINTS_PER_MM;
        let mut content = Content::new();
        content.transform([POINTS_PER_MM, 0.0, 0.0, -POINTS_PER_MM, 0.0, points.y]);
        let mut show_through = |window: Rect, name: Name, at, size| {
            let Rect { from, to } = window;
            content.save_state().rect(from.x, from.y, to.x - from.x, to.y - from.y);
            content.clip_nonzero().end_path();
            show(&mut content, name, at, size);
            content.restore_state();
        };
        if let (Some(Window { frame, sheet_at }), Some(Embedded(_, size))) = (page.window, sheet) {
            show_through(frame, SHEET, sheet_at, size);
        }
        let mut images = Vec::new();
        for (number, backdrop) in page.drawing.canvas.backdrops.iter().enumerate() {
            let (name, frame) = (format!("Backdrop{number}"), backdrop.frame);
            show_through(backdrop.window, Name(name.as_bytes()), frame.from, frame.size());
            images.push((name, self.embed_backdrop(backdrop)?));
        }
        show(&mut content, OWN, ORIGIN, size);

        let [id, contents] = [(); 2].map(|()| self.next.bump());
        self.pdf.stream(contents, &content.finish());
        let mut entry = self.pdf.page(id);
        entry.parent(tree).contents(contents);
        entry.media_box(pdf_writer::Rect::new(0.0, 0.0, points.x, points.y));
        let sheet = sheet.map(|Embedded(sheet, _)| (SHEET, sheet));
        let images = images.iter().map(|(name, id)| (Name(name.as_bytes()), *id));
        entry.resources().x_objects().pair(OWN, own).pairs(sheet).pairs(images);
        Ok(id)
    }
}
