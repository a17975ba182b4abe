#set page(paper: "a4", margin: 2cm, numbering: "1")
#set text(size: 11pt)
#set par(justify: true)
#show heading: set block(above: 1.4em, below: 0.9em)
#show raw: set text(size: 8.5pt)
#show link: underline
#set table(stroke: 0.5pt + gray)

#let sample(input-name, output-name, input, output) = block(breakable: false, table(
  columns: (2fr, 3fr),
  strong(input-name), strong(output-name),
  raw(block: true, input), raw(block: true, output),
))
