package spring

import (
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

func TestRetrySuffixes(t *testing.T) {
	capped := Retry{Attempts: 5, Multiplier: 2, MaxDelay: 3000}
	for _, test := range []struct {
		retry         Retry
		version, want string
	}{
		{Retry{}, "3.1", "-retry-0 -retry-1"},
		{Retry{}, "3.2", "-retry"},
		{Retry{}, "", "?"},
		{Retry{Attempts: 1}, "", ""},
		{Retry{FixedDelay: singleTopic}, "2.8", "-retry"},
		{Retry{Attempts: 2, Delay: 2000, SameInterval: singleTopic}, "3.0", "-retry-2000"},
		{Retry{Attempts: 2, Delay: 2000, SameInterval: singleTopic}, "3.1", "-retry"},
		{Retry{Multiplier: 2}, "", "-retry-1000 -retry-2000"},
		{capped, "3.0", "-retry-1000 -retry-2000 -retry-3000-0 -retry-3000-1"},
		{capped, "3.3", "-retry-1000 -retry-2000 -retry-3000"},
		{Retry{Delay: 20000, Multiplier: 2}, "3.3", "-retry-20000 -retry-30000"},
		{Retry{Delay: 20000, Multiplier: 2}, "4.0", "-retry-20000 -retry-40000"},
		{Retry{Multiplier: 2, ByIndex: true, Suffix: ".again"}, "3.3", ".again-0 .again-1"},
		{Retry{MaxDelay: 5000}, "3.3", "?"},
		{Retry{Multiplier: 2, IsRandom: true, ByIndex: true}, "3.0", "-retry-0 -retry-1"},
		{Retry{Attempts: MaxAttempts + 1}, "3.3", "?"},
	} {
		version, _ := release.Parse(test.version)
		suffixes, reason := test.retry.Suffixes(version)
		got := strings.Join(suffixes, " ")
		if reason != "" {
			got += "?"
		}
		if got != test.want {
			t.Errorf("%+v on %q: got %q, want %q", test.retry, test.version, got, test.want)
		}
	}
}

var builds = map[string]string{
	`implementation("org.springframework.kafka:spring-kafka:3.0.12")`:                             "3.0",
	"id 'org.springframework.boot' version '3.3.1'\napi 'org.springframework.kafka:spring-kafka'": "3.2",
	`id("org.springframework.boot") version "4.1.0"`:                                              "4.1",
	"id 'org.springframework.boot' version '3.4.1'\next['spring-kafka.version'] = '3.2.0'":        "3.2",
	"springBootVersion=2.7.18":            "2.8",
	"[versions]\nspring-boot = \"3.2.5\"": "3.1",
	"<sk>2.9.1</sk><artifactId>spring-kafka</artifactId>\n <version>${sk}</version>":                    "2.9",
	"<artifactId>spring-boot-starter-parent</artifactId><version>3.1.0</version>":                       "3.0",
	"<!-- <spring-kafka.version>2.8.0</spring-kafka.version> --><spring.boot.version>3.5.0</x>":         "3.3",
	"<artifactId>spring-kafka</artifactId><version>${elsewhere}</version>":                              "0.0",
	"<artifactId>spring-kafka-test</artifactId><version>2.8.0</version>\nmybatis-spring-boot = \"3.0\"": "0.0",
}

func TestVersionIn(t *testing.T) {
	for build, want := range builds {
		if got := VersionIn([]string{build}).String(); got != want {
			t.Errorf("%q: got %s, want %s", build, got, want)
		}
	}
}

func FuzzVersionIn(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	for build, want := range builds {
		if want != "0.0" {
			corpus.Add(build)
		}
	}
	corpus.Fuzz(func(t *testing.T, build string) error {
		version := VersionIn([]string{build})
		if version.Major < 0 || version.Minor < 0 {
			t.Errorf("%q gives the version %s", build, version)
		}
		if version.Major == 0 {
			return fuzzing.ErrNothingRead
		}
		return nil
	})
}
