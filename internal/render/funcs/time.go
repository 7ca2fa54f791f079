package funcs

import (
	"errors"
	"time"

	"haplab/internal/render/offload"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

var timeType = types.NewOpaque("Time")

func times() Topic {
	return Topic{
		Title: "Time",
		Intro: "The local zone is UTC, as in HAPTIC's container. On a timeline, `now` follows the virtual clock. Layouts are [Go's](https://pkg.go.dev/time#pkg-constants).",
		Funcs: []*run.Func{
			fn("now", "() Time", "Gives the time of the render.", func(c *run.Call) value.Value { return timeValue(now(c)) }),
			fn("cycleTimeBucket", "(seconds int64, layout string) string",
				"Writes the time of the render, rounded down to a multiple of seconds since 1970 began, in a layout.", cycleTimeBucket),
			fn("unixTime", "(sec, nsec int64) Time", "Gives the time that many seconds and nanoseconds after 1970 began.",
				func(c *run.Call) value.Value { return timeValue(time.Unix(c.Args[0].(int64), c.Args[1].(int64)).UTC()) }),
			fn("date", "(year, month, day, hour, min, sec, nsec int, location string) (Time, error)", "Gives a time in a zone such as \"UTC\" or \"Europe/Berlin\".", date),
			fn("parseTime", "(layout, value string) (Time, error)", "Reads a time in a layout such as \"2006-01-02\".",
				func(c *run.Call) value.Value {
					c.Step(len(c.String(0)) + len(c.String(1)))
					t, err := time.ParseInLocation(c.String(0), c.String(1), time.UTC)
					if err != nil {
						return value.Tuple{timeValue(time.Time{}), errorValue(c, err)}
					}
					return value.Tuple{timeValue(t), nil}
				}),
			fn("parseDuration", "(s string) (Duration, error)", "Reads a duration such as \"1m30s\".",
				func(c *run.Call) value.Value {
					c.Step(len(c.String(0)))
					d, err := time.ParseDuration(c.String(0))
					return results(c, durationValue(d), err)
				}),
		},
		Objects: []*run.Object{
			{Type: timeType, Doc: "A moment.", Methods: timeMethods()},
			{Type: types.Duration, Doc: "A number of nanoseconds.", Methods: durationMethods()},
		},
	}
}

func now(c *run.Call) time.Time {
	state := stateOf(c.Thread)
	state.Volatile = true
	return state.Now.UTC()
}

func cycleTimeBucket(c *run.Call) value.Value {
	const year = 365 * 24 * 60 * 60
	seconds, layout := c.Args[0].(int64), c.String(1)
	if seconds < 1 || seconds > year {
		c.Abort("the seconds must be from 1 to %d, not %d", year, seconds)
	}
	if layout == "" {
		c.Abort("the layout is empty")
	}
	makeText(c.Thread, product(len(layout), 8))
	unix := now(c).Unix()
	return time.Unix(unix-(unix%seconds+seconds)%seconds, 0).UTC().Format(layout)
}

func timeValue(t time.Time) value.Value { return &value.Object{Type: timeType, Data: t} }

// timeIn gives the time that v holds. The zero value of the type holds the zero time.
func timeIn(v value.Value) (t time.Time, isTime bool) {
	if !value.Is(v, timeType) {
		return t, false
	}
	t, _ = v.(*value.Object).Data.(time.Time)
	return t, true
}

func durationValue(d time.Duration) value.Value { return value.FromInt(types.Duration, int64(d)) }

func durationIn(v value.Value) time.Duration {
	n, _ := value.AsInt(v)
	return time.Duration(n)
}

func date(c *run.Call) value.Value {
	zone := time.UTC
	if name := scan(c, 7); name != "" && name != "UTC" && name != "Local" {
		answer := ask(c, offload.TimeZone, name)
		if answer.Error != "" {
			return value.Tuple{timeValue(time.Time{}), errors.New(answer.Error)}
		}
		c.Step(len(answer.Zone))
		c.Alloc(2 * len(answer.Zone))
		var err error
		if zone, err = time.LoadLocationFromTZData(name, answer.Zone); err != nil {
			return failure(c, err)
		}
	}
	return value.Tuple{timeValue(time.Date(c.Int(0), time.Month(c.Int(1)), c.Int(2), c.Int(3), c.Int(4), c.Int(5), c.Int(6), zone)), nil}
}

func timeMethods() []*run.Func {
	type moment = time.Time
	method := func(name, signature, doc string, body func(t moment, c *run.Call) value.Value) *run.Func {
		return fn(name, signature, doc, func(c *run.Call) value.Value {
			t, _ := timeIn(c.Receiver)
			return body(t, c)
		})
	}
	part := func(name, doc string, get func(moment) int) *run.Func {
		return method(name, "() int", doc, func(t moment, _ *run.Call) value.Value { return get(t) })
	}
	shift := func(name, doc string, move func(moment, time.Duration) moment) *run.Func {
		return method(name, "(d Duration) Time", doc, func(t moment, c *run.Call) value.Value { return timeValue(move(t, durationIn(c.Args[0]))) })
	}
	compare := func(name, result, doc string, with func(t, u moment) value.Value) *run.Func {
		return method(name, "(u Time) "+result, doc, func(t moment, c *run.Call) value.Value {
			u, _ := timeIn(c.Args[0])
			return with(t, u)
		})
	}
	return []*run.Func{
		shift("Add", "Gives the time d later.", moment.Add),
		shift("Round", "Rounds to a multiple of d.", moment.Round),
		shift("Truncate", "Rounds down to a multiple of d.", moment.Truncate),
		method("AddDate", "(years, months, days int) Time", "Gives the time that many years, months and days later.",
			func(t moment, c *run.Call) value.Value { return timeValue(t.AddDate(c.Int(0), c.Int(1), c.Int(2))) }),
		method("UTC", "() Time", "Gives the same moment in UTC.", func(t moment, _ *run.Call) value.Value { return timeValue(t.UTC()) }),
		compare("After", "bool", "Reports whether it is later than u.", func(t, u moment) value.Value { return t.After(u) }),
		compare("Before", "bool", "Reports whether it is earlier than u.", func(t, u moment) value.Value { return t.Before(u) }),
		compare("Equal", "bool", "Reports whether u is the same moment.", func(t, u moment) value.Value { return t.Equal(u) }),
		compare("Sub", "Duration", "Gives the time since u.", func(t, u moment) value.Value { return durationValue(t.Sub(u)) }),
		method("IsZero", "() bool", "Reports whether it is the start of the year 1.", func(t moment, _ *run.Call) value.Value { return t.IsZero() }),
		method("Format", "(layout string) string", "Writes the time in a layout.", func(t moment, c *run.Call) value.Value { return growing(8, t.Format)(c) }),
		method("String", "() string", "Writes the time as 2006-01-02 15:04:05 -0700 MST.", func(t moment, _ *run.Call) value.Value { return t.String() }),
		method("Unix", "() int64", "Gives the seconds since 1970 began.", func(t moment, _ *run.Call) value.Value { return t.Unix() }),
		method("UnixNano", "() int64", "Gives the nanoseconds since 1970 began.", func(t moment, _ *run.Call) value.Value { return t.UnixNano() }),
		method("Date", "() (year, month, day int)", "Gives the date.", func(t moment, _ *run.Call) value.Value { return value.Tuple{t.Year(), int(t.Month()), t.Day()} }),
		method("Clock", "() (hour, minute, second int)", "Gives the time of day.", func(t moment, _ *run.Call) value.Value { return value.Tuple{t.Hour(), t.Minute(), t.Second()} }),
		part("Year", "Gives the year.", moment.Year),
		part("Month", "Gives the month, from 1.", func(t moment) int { return int(t.Month()) }),
		part("Day", "Gives the day of the month.", moment.Day),
		part("YearDay", "Gives the day of the year, from 1.", moment.YearDay),
		part("Weekday", "Gives the day of the week, with Sunday as 0.", func(t moment) int { return int(t.Weekday()) }),
		part("Hour", "Gives the hour.", moment.Hour),
		part("Minute", "Gives the minute.", moment.Minute),
		part("Second", "Gives the second.", moment.Second),
		part("Nanosecond", "Gives the nanosecond within the second.", moment.Nanosecond),
	}
}

func durationMethods() []*run.Func {
	type span = time.Duration
	round := func(name, doc string, f func(d, m span) span) *run.Func {
		return fn(name, "(m Duration) Duration", doc, func(c *run.Call) value.Value { return durationValue(f(durationIn(c.Receiver), durationIn(c.Args[0]))) })
	}
	return []*run.Func{
		fn("Hours", "() float64", "Gives it in hours.", ofDuration(span.Hours)),
		fn("Minutes", "() float64", "Gives it in minutes.", ofDuration(span.Minutes)),
		fn("Seconds", "() float64", "Gives it in seconds.", ofDuration(span.Seconds)),
		fn("Milliseconds", "() int64", "Gives it in whole milliseconds.", ofDuration(span.Milliseconds)),
		fn("Microseconds", "() int64", "Gives it in whole microseconds.", ofDuration(span.Microseconds)),
		fn("Nanoseconds", "() int64", "Gives it in nanoseconds.", ofDuration(span.Nanoseconds)),
		fn("String", "() string", "Writes it in the form 1h2m3s.", ofDuration(span.String)),
		fn("Abs", "() Duration", "Gives it without its sign.", ofDuration(func(d span) value.Value { return durationValue(d.Abs()) })),
		round("Round", "Rounds to a multiple of m.", span.Round),
		round("Truncate", "Rounds towards zero to a multiple of m.", span.Truncate),
	}
}

func ofDuration[T any](f func(time.Duration) T) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value { return f(durationIn(c.Receiver)) }
}
