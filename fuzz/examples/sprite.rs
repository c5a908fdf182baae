//! A sprite that loads has images, each as large as it says.

#![no_main]

use gloom::formats::sprite::Sprite;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(sprite) = Sprite::parse(file) else { return };
    assert!(!sprite.images.is_empty());
    for image in sprite.images {
        assert_eq!(image.texels.len(), usize::from(image.width) * usize::from(image.height));
    }
});
