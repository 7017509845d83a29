name: Quick Wits
description: Read the question aloud, then turn the card over. A right answer scores its stars.
card_size: 3.5x2.5in
fields: {topic: text, stars: int, question: text, a: text, b: text, c: text, answer: text, fact: text}
cards: [questions.csv]
icons: icons

# These two are in the folder layouts/.
layout: question
back: answer

values:
  ink: "#23213a"
  bright: {topic: {Science: "#4cc3f0", World: "#ffc933", Nature: "#6fd68a", Arts: "#ff8fab"}}
  pale: {topic: {Science: "#e2f5fd", World: "#fff5d6", Nature: "#e4f8e9", Arts: "#ffe9ef"}}
