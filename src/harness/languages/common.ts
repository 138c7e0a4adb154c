import type { Language } from "../language.ts";

export const common: Language = {
  name: "Any language",
  tests: ["*.bats"],
  folders: [
    "{test,tests,testdata,test-data,test_data}",
    "{test,tests}{-,_}{fixtures,helpers,support,utils}",
    "{unit,integration,e2e}{-,_}{test,tests}",
    "/{e2e,fixtures}",
  ],
  helpers: ["*.{snap,golden}"],
  shipped: ["{packages,crates}/{test,test-helpers,test-utils,test_utils}"],
  config: [".{gitignore,gitattributes,ignore,editorconfig,shellcheckrc}", ".pre-commit-config.yaml", ".semgrepignore"],
};
