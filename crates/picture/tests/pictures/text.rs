use henka_picture::{Document, Scene};

use crate::looking::*;

fn titled(title: &str) -> Document {
    Document::position(&Scene { title: title.into(), ..Scene::default() }).unwrap()
}

#[test]
fn markup_in_a_name_stays_text() {
    let title = r#"</text><b a="1">&amp; ]]>"#;
    assert_eq!(texts(&titled(title)), [title]);
}

#[test]
fn control_characters_are_replaced_and_line_breaks_kept() {
    let document = titled("a\0b\x1b\u{ffff}\tc\r\n\u{feff}d\u{202e}e");
    assert_eq!(texts(&document), ["a□b□□ c", "de"]);
    assert_eq!(page_sizes(&document).len(), 1);
}

#[test]
fn an_svg_shows_its_letters_with_no_font_at_all_just_as_the_png_does() {
    let document = titled("Müller, Иван, Σοφία");
    let ink = |pixels: Pixels| {
        let darkness = pixels.pixmap.pixels().iter().filter(|pixel| pixel.alpha() == 255);
        let total: f32 = darkness.map(|pixel| f32::from(255 - pixel.red()) / 255.0).sum();
        total / pixels.per_mm.powi(2)
    };
    let (svg, png) = (ink(Pixels::of_svg(&document)), ink(Pixels::of_png(&document)));
    assert!(svg > 30.0 && (svg / png - 1.0).abs() < 0.05, "{svg} and {png} square millimetres");
}

#[test]
fn a_pdf_carries_its_font() {
    let pdf = String::from_utf8_lossy(&titled("Go").to_pdf().unwrap()).into_owned();
    assert!(pdf.contains("Inter-SemiBold") && pdf.contains("/FontFile3"));
}

#[test]
fn letters_that_the_embedded_font_lacks_are_kept_and_stop_no_format() {
    let title = "Go 本因坊 🦀 \u{10fffd}";
    let document = titled(title);
    assert_eq!(texts(&document).concat(), title);
    assert!(document.missing_letters().contains(&'\u{10fffd}'));
    assert!(titled("Müller").missing_letters().is_empty());
    assert_eq!(page_sizes(&document).len(), 1);
    assert!(document.to_png().unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn lines_are_wrapped_by_the_width_of_their_letters() {
    let lines = |letter: &str| {
        let document = titled(&letter.repeat(200));
        let width = tree(&document).size().width();
        assert!(words(&document).iter().all(|line| line.right < width - 5.0));
        assert_eq!(texts(&document).concat(), letter.repeat(200));
        texts(&document).len()
    };
    assert!(lines("W") > 3 * lines("i"));
}
