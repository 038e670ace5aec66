// Sound input of each kind, for the fuzzer to damage. Every patient's id starts with ZQ-.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { articleXml, EXAMPLE_RECORDS, searchXml } from '../../literature/testing/pubmed-server';

const FIXTURES = 'server/vault/import/formats/testing/fixtures';

export function fixturesLike(ending) {
  const names = readdirSync(FIXTURES).filter((name) => ending.test(name));
  return names.map((name) => readFileSync(`${FIXTURES}/${name}`));
}

export const SKILLS = ['bmi', 'curb65', 'history', 'kdigo-stage']
  .map((name) => readFileSync(`skills/${name}/SKILL.md`, 'utf8'))
  .concat('---\nname: Plain words\ndescription: Use it: always\n---\nWrite short sentences.\n');

export const PATIENTS = `Ward audit, 2024
id,name,born,seen,weight (kg),pressure,sex,note
ZQ-1,"Doe, Jo",1950-01-31,31/01/2024 08:30,"1,070.5",120/80,F,"Said ""no""
twice"
ZQ-2,Roe,1961-12-01,3 Feb 24,<5,135/85,m,NA
ZQ-3,Poe,19700101,"Feb 4, 2024 1:05 pm",70 kg,,Male,-
Total,,,,3,,,
`;

export const CELLS = [
  ...['2024-01-31T08:30:00.123+01:00', '31.01.2024, 8:30 pm', '31st January 2024', 'Jan. 3, 24'],
  ...['20240131', '1 234,5', '-1,234.5e3', '−１２', '>= 90', '1.23457E+11', '<0.5 mg/dL', 'TRUE'],
];

export const STUDY = `title: Kidneys
cohort:
  entry: stays
  index: entry.end
  keep: first
  criteria:
    - { label: Adults, include: &adult age >= 18 }
    - exclude: labs.before(2d).count() > 3
codeLists:
  renal: { codes: ['N17*', 'icd9:584'] }
variables:
  adult: *adult
  last: labs.before(7d).last(value)
outcomes:
  back: stays.after(30d).exists()
labels: { last: 'Last result, mg/dL' }
analyses:
  table1: { kind: describe, variables: [last, adult], by: back }
  model: { kind: prediction, outcome: back, predictors: [last], effort: quick }
`;

export const RECIPE = `sources:
  - { dataset: clinic, label: A, entry: people, criteria: [{ include: gender == "F" }] }
variables:
  - name: sex
    type: text
    from: { A: { kind: recode, column: gender, levels: [{ from: F, to: female }] } }
  - name: mean
    type: number
    unit: mg/dL
    from:
      A: labs.mean(result)
  - name: heavy
    type: text
    from: { A: { kind: cut, column: weight, breaks: [80], classes: [no, yes], missing: [999] } }
`;

export const RIS = `TY  - JOUR
T1  - Réadmission of “frail” adults with
  platelets <50 × 10<sup>9</sup>/L &amp; more
A1  - Müller, Anna-Lena, Jr.
AU  - van der Berg AB
Y1  - 2020/05//
JF  - Journal of Examples
SP  - 12-19
KW  - one
N2  - METHODS: They were followed for a year.
UR  - https://doi.org/10.1000%2Fabc
AN  - 99000001
ER  - 
`;

export const MEDLINE = `PMID- 99000001
TI  - [A wrapped
      title].
DP  - 2021 Jan
AB  - METHODS: We saw 40. RESULTS: Half
      lived.
FAU - Author, Ann
AU  - Author A
LID - 10.1000/abc [doi]
PG  - 12-9
PT  - Journal Article
MH  - *Sepsis/therapy
RIN - J Example Med. 2022;1:1. PMID: 99000009
`;

const MATHS = '<i>a</i><sup>2</sup><mml:math><mml:msqrt><mml:mi>n</mml:mi></mml:msqrt></mml:math>';
const article = articleXml(EXAMPLE_RECORDS[0]).replace('</ArticleTitle>', `${MATHS}$&`);
export const ARTICLES = `<PubmedArticleSet>${article}</PubmedArticleSet>`;

export const SEARCH_REPLIES = [
  searchXml(['1', '2'], 'zzzunknown OR "a b"[tiab]'),
  '{"esearchresult":{"count":"1","idlist":["1"],"warninglist":{"phrasesignored":["\\"a\\"[x]"]}}}',
];

export const GUIDELINE = `# Kidney watch

A rise of ≥ 0.3 mg/dL within 48 h. ${'Repeat the test. Review the drugs. '.repeat(12)}
`;

export const WORD_BODY = `<w:document xmlns:w="w"><w:body><w:p><w:r><w:rPr>
<w:vertAlign w:val="superscript"/></w:rPr><w:t>Lactate</w:t><w:sym w:char="F0B3"/></w:r></w:p>
<w:tbl><w:tr><w:tc><w:p><w:r><w:t>Stage 1</w:t></w:r></w:p></w:tc></w:tr></w:tbl></w:body></w:document>`;

const PAGE = 'BT /F 12 Tf 20 50 Td (Repeat the creatinine within two days.) Tj ET';
export const PDF = `%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 99]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<</Length ${PAGE.length}>>stream
${PAGE}
endstream endobj
trailer<</Root 1 0 R>>`;

/** A workbook's strings, one number format and its rows, parted by "§". */
export const WORKBOOK = `<si><t>id</t></si><si><r><t>ZQ-1_x000D_&#233;</t></r></si>§[$-409]d mmm yy;@§
<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="inlineStr"><is><t>seen</t></is></c></row>
<row r="2"><c r="A2" t="s"><v>1</v></c><c r="B2" s="1"><v>45000.5</v></c>
<c s="2"><f>A1</f><v>0.45</v></c><c><v>1.2345678901234568e+20</v></c><c t="d"><v>2024-01-31T08:30</v></c></row>`;

export const CODE_LISTS = [
  'code,system,term\nE11*,icd10,"Diabetes, type 2"\n250.00,ICD-9-CM,Diabetes\n',
  'E10, E11, icd10:I50',
  'Concept Id\tConcept Name\tDomain\tExclude\tDescendants\n201826\tDiabetes\tCondition\tfalse\ttrue',
];

export const CODEBOOKS = [
  'Variable / Field Name,Form Name,Field Type,Field Label,"Choices, Calculations, OR Slider Labels"\nsex,intake,radio,<b>Sex</b> &amp; gender,"1, Female | 2, Male"',
  'variable,description,unit,values\nsex,Sex at birth,,1 = Female; 2 = Male\nage,Age,years,',
];

const empty = { rows: 0, sha256: createHash('sha256').digest('hex') };

/** Of a backup whose two files are empty. */
export const MANIFEST = {
  ...{ formatVersion: 1, madeAt: '2024-01-31T08:30:00.000Z', migrations: ['first'] },
  ...{ app: empty, vault: empty },
};

export const BUNDLE = {
  'study.yaml': STUDY,
  'results.json': JSON.stringify({
    ...{ formatVersion: 1, precision: 'exact', analyses: {}, warnings: [] },
    cohort: { entries: 20, patients: 20, attrition: [] },
  }),
  'versions.json': JSON.stringify({
    ...{ format: 'wardlab-rerun', formatVersion: 1, wardlab: '1', engine: 1, seed: 1 },
    ...{ skills: {}, release: 'a' },
    dataset: {
      name: 'a',
      version: 1,
      mapping: 1,
      layout: 'flat',
      synthetic: true,
      minimumCell: 11,
    },
  }),
};
