package spring

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// BuildFiles may state a version, in a module's folder or in one above it.
var BuildFiles = []string{
	"pom.xml", "build.gradle", "build.gradle.kts", "gradle.properties", "settings.gradle",
	"settings.gradle.kts", "gradle/libs.versions.toml",
}

// versionOrVariable captures a version, or a reference to the variable that contains it.
const versionOrVariable = `(\d+\.\d+|\$\{?[\w.-]+)`

var (
	comment  = lazy.Regexp(`(?s:<!--.*?-->)|(?m:^\s*(//|#).*)`)
	ofKafka  = statedFor(`spring-kafka`, `spring[-._]?kafka`)
	ofBoot   = statedFor(`spring-boot(?:-starter(?:-[a-z]+)?|-dependencies|-gradle-plugin)|org\.springframework\.boot`, `spring[-._]?boot`)
	variable = lazy.Regexp(`([\w.-]+)['"\]]*\s*[>=,]\s*['"]?(\d+\.\d+)`)
)

// statedFor matches an artifact's version in Maven's and Gradle's forms, and a variable that is named for it.
func statedFor(artifact, name string) func() *regexp.Regexp {
	between := `(?:</artifactId>\s*<version>\s*|:|['"]\)?,?\s+version\s*[:=(]?\s*['"]?)`
	return lazy.Regexp(`(?:` + artifact + `)` + between + versionOrVariable +
		`|(?i:(?:^|[^\w-])(?:version[-._])?` + name + `(?:[-._]?version)?)['"\]]*\s*[>=,]\s*['"]?(\d+\.\d+)`)
}

// managedByBoot is the Spring Kafka of each Spring Boot. From 4.0 the two have one version.
var managedByBoot = map[string]release.Version{
	"2.0": release.V(2, 1), "2.1": release.V(2, 2), "2.2": release.V(2, 3), "2.3": release.V(2, 5), "2.4": release.V(2, 6),
	"2.5": release.V(2, 7), "2.6": release.V(2, 8), "2.7": release.V(2, 8),
	"3.0": release.V(3, 0), "3.1": release.V(3, 0), "3.2": release.V(3, 1), "3.3": release.V(3, 2),
	"3.4": release.V(3, 3), "3.5": release.V(3, 3),
}

// VersionIn returns the version of Spring Kafka that build files state, or else the one that their
// Spring Boot brings. The nearest file comes first. The zero Version means that they state neither.
func VersionIn(buildFiles []string) release.Version {
	text := comment().ReplaceAllString(strings.Join(buildFiles, "\n"), "")
	if own := firstStated(ofKafka(), text); own.Stated() {
		return own
	}
	boot := firstStated(ofBoot(), text)
	if boot.Major >= 4 {
		return boot
	}
	return managedByBoot[boot.String()]
}

func firstStated(pattern *regexp.Regexp, text string) release.Version {
	found := pattern.FindStringSubmatch(text)
	if found == nil {
		return release.Version{}
	}
	stated := found[1] + found[2]
	if name := strings.TrimLeft(stated, "${"); name != stated {
		for _, assignment := range variable().FindAllStringSubmatch(text, -1) {
			if assignment[1] == name {
				stated = assignment[2]
				break
			}
		}
	}
	before, after, _ := strings.Cut(stated, ".")
	major, _ := strconv.Atoi(before) // A variable with no known value gives the zero Version.
	minor, _ := strconv.Atoi(after)
	return release.V(major, minor)
}
