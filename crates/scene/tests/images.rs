//! Users' pictures, whole and damaged.

use henka_scene::Image;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// The headers and ends of two files of 3 by 2 pixels. The JPEG has an Exif segment.
const FILES: [&[u8]; 2] = [
    b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\0\x03\0\0\0\x02\x08\x02\0\0\0\x12\x16\xf1\x4d\0\0\0\0IEND",
    b"\xff\xd8\xff\xe1\0\x08Exif\0\0\xff\xc0\0\x0b\x08\0\x02\0\x03\x01\x01\x11\0\xff\xda\0\x02\xff\xd9",
];

#[test]
fn a_picture_keeps_its_size_and_loses_its_exif_data() {
    for image in FILES.map(|file| Image::from_file(file).unwrap()) {
        assert_eq!(image.size(), [3, 2]);
        assert!(!image.bytes().windows(4).any(|it| it == b"Exif"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_picture_is_refused_or_comes_back_from_a_record(
        file in select(&FILES),
        edits in prop::collection::vec(any::<(Index, u8)>(), 0..4),
    ) {
        let mut bytes = file.to_vec();
        edits.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        if let Ok(image) = Image::from_file(&bytes) {
            prop_assert!(image.size().iter().all(|side| (1..=Image::MAX_SIDE).contains(side)));
            prop_assert_eq!(Image::from_text(&image.to_text()), Ok(image));
        }
    }
}
