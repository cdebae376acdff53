package topicconfig

// TimeUnit is a unit that people write after a number.
type TimeUnit struct {
	Suffix       string
	Milliseconds int64
	// words are its other spellings.
	words string
}

const minute = 60_000

// TimeUnits are longest first. Weeks come last, so that they are read and never
// written: people know Kafka's default as 7 days.
var TimeUnits = []TimeUnit{
	{"d", 24 * 60 * minute, "day days"},
	{"h", 60 * minute, "hr hrs hour hours"},
	{"m", minute, "min mins minute minutes"},
	{"s", 1000, "sec secs second seconds"},
	{"ms", 1, ""},
	{"w", 7 * 24 * 60 * minute, "week weeks"},
}
