//! Spells text with the few letters that the game's fonts have, in which there is no letter case.

/// Each word is a spelling in ASCII, followed by the characters that it stands for.
const NEAREST: &str = "\
    aÀÁÂÃÄÅàáâãäåĀāĂăĄąАа bБб cÇçĆćĈĉĊċČč dĎďÐðĐđДд eÈÉÊËèéêëĒēĔĕĖėĘęĚěЕеЁёЭэ fФф gĜĝĞğĠġĢģГг hĤĥĦħ \
    iÌÍÎÏìíîïĨĩĪīĬĭĮįİıИиІі jĴĵ kĶķКк lĹĺĻļĽľŁłЛл mМм nÑñŃńŅņŇňНн oÒÓÔÕÖòóôõöŌōŎŏŐőØøОо pПп rŔŕŖŗŘřРр \
    sŚśŜŝŞşŠšȘșСс tŢţŤťȚțТт uÙÚÛÜùúûüŨũŪūŬŭŮůŰűŲųУу vВв wŴŵ yÝýÿŶŷŸЙйЫы zŹźŻżŽžЗз !¡ '‘’ʼ´′ aeÆæ chЧч \
    ijĲĳ khХх oeŒœ shШш shchЩщ ssßẞ thÞþ tsЦц yaЯя yeЄє yiЇї yuЮю zhЖж ЪъЬь ...…";
/// Accents that are stored apart from their letters, as macOS stores them in names.
const COMBINING_ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36f}';

/// Puts its nearest ASCII in place of each accented or Cyrillic letter and each typographer's mark.
pub fn spell(text: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    text.filter(|character| !COMBINING_ACCENTS.contains(character)).flat_map(|character| {
        let word = nearest(character);
        let spelling = word.unwrap_or_default().chars().take_while(char::is_ascii);
        spelling.chain(word.is_none().then_some(character))
    })
}

/// How many letters wide a text is on the screen.
pub fn count(text: &str) -> usize {
    spell(text.chars()).count()
}

/// The small form of a capital in Latin-1. Unicode's tables would add 2 KB to the page's first load.
pub fn small(letter: char) -> char {
    if matches!(letter, 'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ') {
        char::from(letter as u8 + 32)
    } else {
        letter
    }
}

fn nearest(character: char) -> Option<&'static str> {
    if character.is_ascii() { None } else { NEAREST.split(' ').find(|word| word.contains(character)) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_letter_that_the_fonts_lack_becomes_its_nearest() {
        for (text, spelled) in [
            ("café über alles, don’t stop…", "cafe uber alles, don't stop..."),
            ("Straße, Łódź, Ærø, İş", "Strasse, lodz, aero, is"),
            ("cafe\u{301}", "cafe"),
            ("Мрак и боль", "mrak i bol"),
            ("plain TEXT: 1! 闇", "plain TEXT: 1! 闇"),
        ] {
            assert_eq!(super::spell(text.chars()).collect::<String>(), spelled);
        }
    }
}
