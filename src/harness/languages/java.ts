import type { Language } from "../language.ts";
import { gradle } from "../parts/gradle.ts";
import { xml } from "../parts/xml.ts";

const SETS = "{java,kotlin,groovy,scala,resources}";

const PLUGINS = /^(maven-(surefire|failsafe|checkstyle|pmd)-plugin|(jacoco|spotbugs|spotless)-maven-plugin)$/;
const PROPERTIES =
  /^(skip\w*|test|it\.test|groups|excludedGroups|argLine|testFailureIgnore|failIfNoTests|(maven\.test|surefire|failsafe|jacoco|checkstyle|pmd|spotbugs)\.(?!.*version).*)$/;

const TASKS = /\b(test|testing|check|\w*Test|jacoco\w*|checkstyle\w*|pmd\w*|spotbugs\w*|startParameter)\b/;

export const java: Language = {
  name: "Java",
  folders: [`src/{it,*Test,testFixtures}/${SETS}`],
  shipped: [`src/main/${SETS}`],
  config: [
    "{mvnw,mvnw.cmd,gradlew,gradlew.bat}",
    "{.mvn,gradle/wrapper,config/checkstyle,config/pmd,config/spotbugs}/**",
    "{junit-platform.properties,testng.xml,checkstyle.xml,checkstyle-suppressions.xml,spotbugs-exclude.xml}",
    "META-INF/services/org.{junit,testng}.*",
    "src/main/java/org/{junit,testng,assertj,hamcrest,opentest4j}/**",
  ],
  locks: ["{gradle.lockfile,libs.versions.toml}"],
  manifests: [
    {
      files: "pom.xml",
      what: ["Surefire, Failsafe and checker plug-ins", "their properties", "testSourceDirectory", "testResources"],
      splice: xml(({ name, parent, id }) =>
        parent === "properties"
          ? PROPERTIES.test(name)
          : (name === "plugin" && PLUGINS.test(id)) || (parent === "build" && name.startsWith("test")),
      ),
    },
    {
      files: "*.gradle{,.kts}",
      what: ["statements about test, check, JaCoCo and checker tasks"],
      splice: gradle(TASKS),
    },
  ],
};
