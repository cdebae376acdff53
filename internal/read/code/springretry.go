package code

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/topicvet/topicvet/internal/derive/spring"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// A retryPlan is the suffixes that one @RetryableTopic adds.
type retryPlan struct {
	retries, deadLetters []string
	needsDeclaration     bool
	// unknown says why some suffixes are missing.
	unknown string
}

// attributes reads the arguments of annotations, and notes if one of them has no single known value.
type attributes struct {
	*reader
	hasUnknown bool
}

const unknownAttribute = "a setting of its @RetryableTopic is only known when the program runs"

func (r *reader) readRetryPlan(annotation *syntax.Expr, version release.Version) (plan retryPlan) {
	a := &attributes{reader: r}
	retry := spring.Retry{
		Attempts:     int(min(a.number(annotation.Named("attempts")), spring.MaxAttempts+1)),
		Suffix:       a.text(annotation.Named("retryTopicSuffix")),
		ByIndex:      constantName(annotation.Named("topicSuffixingStrategy")) == "SUFFIX_WITH_INDEX_VALUE",
		SameInterval: constantName(annotation.Named("sameIntervalTopicReuseStrategy")),
		FixedDelay:   constantName(annotation.Named("fixedDelayTopicStrategy")),
	}
	if backoff := cmp.Or(annotation.Named("backoff"), annotation.Named("backOff")); backoff != nil {
		// Spring Retry's "delayExpression" became "delayString" in version 4.
		setting := func(name string) *syntax.Expr {
			return cmp.Or(backoff.Named(name+"Expression"), backoff.Named(name+"String"), backoff.Named(name))
		}
		retry.Delay = a.number(cmp.Or(setting("delay"), firstArgument(backoff, "value")))
		retry.MaxDelay = a.number(setting("maxDelay"))
		retry.Multiplier = a.number(setting("multiplier"))
		retry.IsRandom = setting("random") != nil && setting("random").Text != "false" || a.number(setting("jitter")) > 0
	}
	plan.unknown = unknownAttribute
	if !a.hasUnknown {
		plan.retries, plan.unknown = retry.Suffixes(version)
	}
	plan.needsDeclaration = strings.EqualFold(a.text(annotation.Named("autoCreateTopics")), "false")

	a.hasUnknown = false
	if constantName(annotation.Named("dltStrategy")) != "NO_DLT" {
		plan.deadLetters = a.deadLetterSuffixes(annotation)
	}
	if a.hasUnknown {
		plan.deadLetters = nil
		plan.unknown = unknownAttribute
	}
	return plan
}

func (a *attributes) deadLetterSuffixes(annotation *syntax.Expr) []string {
	last := cmp.Or(a.text(annotation.Named("dltTopicSuffix")), spring.DefaultDeadLetterSuffix)
	suffixes := []string{last}
	if routing := annotation.Named("exceptionBasedDltRouting"); routing != nil {
		for _, destination := range append([]syntax.Item{{Value: routing}}, routing.Items...) {
			if own := destination.Value.Named("suffix"); own != nil {
				suffixes = append(suffixes, a.text(own)+last)
			}
		}
	}
	return suffixes
}

// single returns an argument's one value. Profiles that give it different values leave it unknown.
func (a *attributes) single(argument *syntax.Expr) value {
	if argument == nil || argument.Kind == syntax.String && argument.Text == "" {
		return value{}
	}
	values := a.namesIn(argument)
	if len(values) == 0 || slices.ContainsFunc(values, func(v value) bool { return v.Text != values[0].Text || v.isGuess }) {
		a.hasUnknown = true
		return value{}
	}
	return values[0]
}

func (a *attributes) text(argument *syntax.Expr) string { return a.single(argument).Text }

// constantName returns the name of an enum's constant.
func constantName(argument *syntax.Expr) string {
	if argument == nil {
		return ""
	}
	return argument.Text
}

var (
	numberLiteral = lazy.Regexp(`^(\d[\d_]*(?:\.\d+)?)[lLdDfF]?[ \t]*(?:[,;)\n]|//|$)`)
	numberText    = lazy.Regexp(`^(?:#\{)?\s*(\d+(?:\.\d+)?)\s*\}?$`)
)

// number returns 0 for a missing argument. A duration is returned in milliseconds.
func (a *attributes) number(argument *syntax.Expr) float64 {
	v := a.single(argument)
	if v.Text == "" {
		return 0
	}
	found := numberText().FindStringSubmatch(v.Text)
	// The parser does no arithmetic and ends a number at its dot, so a number outside a string is read again.
	if syntax.LanguageOf(v.File.Path) != 0 && v.Start > 0 && strings.ContainsRune("=( \t\n", rune(v.File.Text[v.Start-1])) {
		found = numberLiteral().FindStringSubmatch(v.File.Text[v.Start:])
	} else if duration, err := time.ParseDuration(v.Text); err == nil && duration > 0 {
		return float64(duration.Milliseconds())
	}
	if found == nil {
		a.hasUnknown = true
		return 0
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(found[1], "_", ""), 64)
	a.hasUnknown = a.hasUnknown || err != nil
	return number
}
