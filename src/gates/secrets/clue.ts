// A cheap test for text that secretlint's rules could report. The hook loads this, so it imports nothing.

/** Each rule needs one of these. A test holds the list against the rules. */
const CLUES = [
  /(?:A3T[A-Z0-9]|A(?:KIA|GPA|IDA|ROA|IPA|NPA|NVA|SIA))[A-Z0-9]{16}|(?:ACCESS|[aA]ccess)_?(?:KEY|[kK]ey)/,
  /PRIVATE KEY|_authToken=|:x-oauth-basic@|:\/\/[^:/\s]{1,256}:[^@/\s]{1,256}@/,
  /\/[sS][eE][rR][vV][iI][cC][eE][sS]\/[tT]\w+\/[bB]|xox[bpaor]-|xapp-|T3BlbkFJ|sk-ant-api|SG\.\w|glpat-|hv[sbr]\./,
  /(?:npm|gsk|hf|lin_api|ntn|shp(?:pa|ca|at|ss)|gh[pousr]|github_pat|glc|glsa|vc[piark]|dckr_pat|figd)_[\w+/-]{20}/,
  /ops_ey|dapi[A-Fa-f0-9]{32}/,
];

const CLUE = new RegExp(CLUES.map(({ source }) => source).join("|"));

export const mayHoldSecret = (text: string): boolean => CLUE.test(text);
