export const PAPERS = {
  'scan01.md':
    '# Swarming of Bees in Cold Springs\n\nAda Quill and Bo van Reed\n\nAbstract: Bees swarm late after a cold April.\n',
  'scan02.md': 'A draft\n\ndoi:10.5555/cider.42\n\nCider rests for a year.\n',
  'ducks.md': 'Ducks nest by the pond.\n',
}

export const BIBTEX = String.raw`
@article{quill, title = {Swarming of {Bees} in \emph{Cold} Springs}, author = {Quill, Ada and van Reed, Bo}, year = 2021,
  journal = {Hive Letters}, volume = 12, pages = {101--109}}
@book{cider, title = {Cider}, author = {M{\"u}ller, Jo}, year = 2019, doi = {10.5555/CIDER.42}, publisher = {Orchard Press}}
@misc{ducks, title = {Waterfowl}, author = {{Pond Trust}}, year = 2020, file = {Full Text:files/7/ducks.md:text/plain}}
@misc{other, title = {Something Else Entirely}, year = 2001}
`
