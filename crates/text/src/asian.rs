//! Telling the double-byte encodings of Chinese, Japanese and Korean apart.
//!
//! A general detector needs a sentence, and a file often has only two names. So each encoding's
//! reading is priced in bits, a character costing more the rarer it is, and the cheapest wins. The
//! standards help, since each puts its common characters in a block of their own.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GB18030, GBK, SHIFT_JIS};

const FAMILIAR: usize = 9;
const COMMON: usize = 13;
const RARE: usize = 17;
const OBSCURE: usize = 20;
const INVALID: usize = 26;

/// How many bytes beyond ASCII are priced.
const ENOUGH: usize = 2048;

/// Characters that are frequent in names and in talk of games, in each country's forms.
const FAMILIAR_HAN: &str = "\
    王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何高林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾\
    肖蕭田董袁潘于蒋蔣蔡余杜叶葉程苏蘇魏吕呂丁任沈姚卢盧姜崔钟谭陆陸汪范金石廖夏方邱江常古柯朴申俞孔\
    山川井藤佐伊加木村本中小大野原松竹宮坂下上島沢谷口吉橋崎岡武羽根依\
    一二三四五六七八九十子文明华華国國平志伟偉东東海建春晓俊正光英雄秀夫郎太治清元世昌成天宇龙龍力\
    黑黒白棋碁围圍囲段级級局手目胜勝负負先番贴貼盘盤赛賽战戰戦杯第届屆期名人对對対年月日时時分秒\
    的是不了在有这這我你好也就可以后後要活死";

/// The same for Korean syllables.
const FAMILIAR_HANGUL: &str = "\
    김이박최정강조윤장임한오서신권황안송류유전홍고문양손배백허남심노하곽성차주우구민진지엄채원천방공\
    현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용목나영수준훈호희경재동상철승태\
    환형규종창세혁범병광근순숙미혜예아윤빈찬일중봉식열완욱웅익치대돌단급흑집불계패바둑덤판회년월시간\
    분초결국사다는의에을를가로서니습입합요면게것그리자있없좋않했었해라만부보내과와들거무실";

/// Some bytes, read in one encoding.
pub(crate) struct Reading {
    pub encoding: &'static Encoding,
    pub is_claimed: bool,
    bits: usize,
    bytes: usize,
}

impl Reading {
    /// The reading in an encoding, if that is a double-byte one.
    pub fn new(bytes: &[u8], encoding: &'static Encoding) -> Option<Self> {
        (!encoding.is_single_byte()).then(|| Self::priced(bytes, encoding, false))
    }

    /// The cheapest reading, with a discount for the encoding that was claimed.
    pub fn best(bytes: &[u8], claimed: Option<&'static Encoding>) -> Self {
        let claimed = claimed.map(|claim| if claim == GB18030 { GBK } else { claim });
        let read = |encoding| Self::priced(bytes, encoding, claimed == Some(encoding));
        let cheaper = |a: Self, b: Self| if b.price() < a.price() { b } else { a };
        [SHIFT_JIS, EUC_KR, BIG5, EUC_JP].map(read).into_iter().fold(read(GBK), cheaper)
    }

    /// Whether it has several characters, and common ones.
    pub fn is_convincing(&self) -> bool {
        self.bytes >= 4 && self.is_plausible()
    }

    /// Whether its characters are common, on the whole.
    pub fn is_plausible(&self) -> bool {
        self.averages(COMMON)
    }

    /// Whether its characters exist, on the whole.
    pub fn is_possible(&self) -> bool {
        self.averages(INVALID)
    }

    fn averages(&self, bits: usize) -> bool {
        2 * self.bits <= bits * self.bytes
    }

    fn price(&self) -> usize {
        if self.is_claimed {
            (self.bits * 3 / 4).saturating_sub(COMMON)
        } else if self.encoding == EUC_JP {
            // Few files are in it, and its common block overlaps GBK's.
            self.bits + FAMILIAR
        } else {
            self.bits
        }
    }

    fn priced(mut rest: &[u8], encoding: &'static Encoding, is_claimed: bool) -> Self {
        let (mut bits, mut bytes) = (0, 0);
        while bytes < ENOUGH {
            rest = &rest[Encoding::ascii_valid_up_to(rest)..];
            let (cost, length) = match *rest {
                [] => break,
                [0xA1..=0xDF, ..] if encoding == SHIFT_JIS => (COMMON, 1),
                [lead, trail, ..] => cost([lead, trail], encoding).map_or((INVALID, 1), |c| (c, 2)),
                [_] => (INVALID, 1),
            };
            (bits, bytes, rest) = (bits + cost, bytes + length, &rest[length..]);
        }
        Self { encoding, is_claimed, bits, bytes }
    }
}

/// The cost of the character that two bytes spell, if they spell one.
fn cost(pair: [u8; 2], encoding: &'static Encoding) -> Option<usize> {
    let text = encoding.decode_without_bom_handling_and_without_replacement(&pair)?;
    let character = text.parse::<char>().ok()?;
    let is_japanese = encoding == SHIFT_JIS || encoding == EUC_JP;
    Some(match character {
        'ぁ'..='ー' if is_japanese => FAMILIAR,
        '\u{3000}'..='】' | '！'..='～' => FAMILIAR + 1,
        '가'..='힣' if FAMILIAR_HANGUL.contains(character) => FAMILIAR - 1,
        _ if FAMILIAR_HAN.contains(character) && encoding == EUC_KR => COMMON,
        _ if FAMILIAR_HAN.contains(character) => FAMILIAR,
        _ => cost_of_block(pair, encoding),
    })
}

fn cost_of_block(pair: [u8; 2], encoding: &'static Encoding) -> usize {
    let (common, rare) = match encoding.name() {
        "Shift_JIS" => (0x889F..=0x9872, 0x8140..=0xEAA4),
        "Big5" => (0xA440..=0xC67E, 0xA140..=0xF9D5),
        _ if pair[1] < 0xA1 => return OBSCURE,
        "EUC-JP" => (0xB0A1..=0xCFD3, 0xA1A1..=0xF4A6),
        "EUC-KR" => (0xB0A1..=0xC8FE, 0xA1A1..=0xFDFE),
        _ => (0xB0A1..=0xD7F9, 0xA1A1..=0xF7FE),
    };
    match u16::from_be_bytes(pair) {
        // Korean does most of its work with its familiar syllables.
        code if common.contains(&code) && encoding == EUC_KR => COMMON + 2,
        code if common.contains(&code) => COMMON,
        code if rare.contains(&code) => RARE,
        _ => OBSCURE,
    }
}
