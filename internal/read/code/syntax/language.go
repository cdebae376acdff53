package syntax

import (
	"path"
	"strings"
)

// Language is a programming language. TypeScript is read as JavaScript.
type Language uint8

// The languages. They are bits, so that one value can be a set of them.
const (
	Java Language = 1 << iota
	Kotlin
	Scala
	Go
	Python
	JavaScript
	CSharp

	// JVM has the languages that can use each other's classes.
	JVM = Java | Kotlin | Scala
	// Any has all languages.
	Any = JVM | Go | Python | JavaScript | CSharp
)

// Is reports whether the language is in a set.
func (l Language) Is(set Language) bool { return l&set != 0 }

// Family returns the languages whose files can refer to a file of this language.
func (l Language) Family() Language {
	if l.Is(JVM) {
		return JVM
	}
	return l
}

var languageByExtension = map[string]Language{
	".java": Java, ".kt": Kotlin, ".scala": Scala, ".go": Go, ".py": Python, ".cs": CSharp,
	".js": JavaScript, ".mjs": JavaScript, ".cjs": JavaScript, ".jsx": JavaScript,
	".ts": JavaScript, ".mts": JavaScript, ".cts": JavaScript, ".tsx": JavaScript,
}

// LanguageOf goes by a file's extension. It returns 0 for a file that is not source code.
func LanguageOf(file string) Language { return languageByExtension[path.Ext(file)] }

// A grammar is what the tokenizer and the parser need to know about one language.
type grammar struct {
	// hashComments start with "#". slashComments are "//" and "/* */".
	hashComments, slashComments, nestedComments bool
	// singleQuotes is whether 'text' is a string, and not a character.
	singleQuotes, tripleQuotes bool
	// prefixes are the letters and signs that may come before a string's quote.
	prefixes string
	// words gives the keywords that start a statement.
	words map[string]keyword
}

// A keyword is the part that a word plays at the start of a statement.
type keyword uint8

const (
	noKeyword keyword = iota
	modifierWord
	controlWord
	classWord
	functionWord
	variableWord
	importWord
	loopWord
	returnWord
	ignoredLineWord
)

func keywords(lists map[keyword]string) map[string]keyword {
	words := map[string]keyword{"for": loopWord, "return": returnWord}
	for kind, list := range lists {
		for word := range strings.FieldsSeq(list) {
			words[word] = kind
		}
	}
	return words
}

const usualControl = "if else while do try catch finally switch case throw break continue "

func grammars() map[Language]*grammar {
	return map[Language]*grammar{
		Java: {slashComments: true, tripleQuotes: true, words: keywords(map[keyword]string{
			modifierWord: "public private protected static final abstract synchronized volatile transient native default sealed",
			controlWord:  usualControl + "assert yield", classWord: "class interface enum record",
			importWord: "import", ignoredLineWord: "package",
		})},
		Kotlin: {slashComments: true, nestedComments: true, tripleQuotes: true, words: keywords(map[keyword]string{
			modifierWord: "public private protected internal open final abstract override lateinit const data sealed inner " +
				"suspend inline operator infix companion value annotation enum vararg",
			controlWord: "while do try catch finally throw break continue else init", classWord: "class interface object",
			functionWord: "fun constructor", variableWord: "val var", importWord: "import", ignoredLineWord: "package typealias",
		})},
		Scala: {slashComments: true, nestedComments: true, tripleQuotes: true, prefixes: "sfraw", words: keywords(map[keyword]string{
			modifierWord: "private protected final abstract override lazy implicit sealed case",
			controlWord:  "while do try catch finally throw else yield", classWord: "class trait object enum",
			functionWord: "def", variableWord: "val var", importWord: "import", ignoredLineWord: "package",
		})},
		Go: {slashComments: true, words: keywords(map[keyword]string{
			controlWord: "if else switch case select go defer break continue", classWord: "type",
			functionWord: "func", variableWord: "var const", importWord: "import", ignoredLineWord: "package",
		})},
		Python: {hashComments: true, singleQuotes: true, tripleQuotes: true, prefixes: "rRbBfFuU", words: keywords(map[keyword]string{
			modifierWord: "async", controlWord: "if elif else while try except finally with raise assert", classWord: "class",
			functionWord: "def", importWord: "import from", returnWord: "yield",
		})},
		JavaScript: {slashComments: true, singleQuotes: true, words: keywords(map[keyword]string{
			modifierWord: "export public private protected static readonly abstract declare override async get set",
			controlWord:  usualControl, classWord: "class interface enum namespace",
			functionWord: "function", variableWord: "const let var", importWord: "import",
		})},
		CSharp: {hashComments: true, slashComments: true, tripleQuotes: true, prefixes: "$@", words: keywords(map[keyword]string{
			modifierWord: "public private protected internal static readonly const sealed abstract virtual override async " +
				"partial required volatile global params this ref out in",
			controlWord: usualControl + "lock yield", classWord: "class interface enum record struct",
			importWord: "using", loopWord: "foreach", ignoredLineWord: "namespace",
		})},
	}
}
