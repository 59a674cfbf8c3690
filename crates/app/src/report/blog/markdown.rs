//! A post as Markdown.

use super::Post;

impl Post {
    pub fn to_markdown(&self) -> String {
        let mut blocks = vec![format!("# {}", escaped(&self.title))];
        for section in &self.sections {
            blocks.extend(section.heading.iter().map(|it| format!("## {it}")));
            blocks.extend(
                section
                    .picture
                    .iter()
                    .map(|it| format!("![{}]({})", escaped(&it.caption), it.address)),
            );
            blocks.extend(section.paragraphs.iter().map(|it| match &it.side {
                Some(side) => format!("**{}.** {}", escaped(side), escaped(&it.text)),
                None => escaped(&it.text),
            }));
        }
        blocks.join("\n\n") + "\n"
    }
}

/// `text` on one line, with nothing that Markdown would take for a link, a tag, a list or a style.
pub(super) fn escaped(text: &str) -> String {
    let mut line = String::new();
    for letter in text.trim().chars() {
        let is_bullet = match letter {
            '-' | '+' => line.is_empty(),
            '.' | ')' => !line.is_empty() && line.bytes().all(|it| it.is_ascii_digit()),
            _ => false,
        };
        match letter {
            '<' | '>' | '&' | '~' | '|' | '$' => line += &format!("&#{};", u32::from(letter)),
            _ if is_bullet || "\\`*_[]{}#".contains(letter) => line.extend(['\\', letter]),
            _ if letter.is_control() => line.push(' '),
            _ => line.push(letter),
        }
    }
    line
}
