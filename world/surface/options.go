package surface

// Option is a switch of a whole surface. Options belong to format 3.
type Option struct {
	Name, Label, Help string

	field func(*Recipe) *bool
}

var options = []Option{
	{"twoSided", "Two-sided", "Draws the back of every face too, as leaves and cloth need.", func(r *Recipe) *bool { return &r.TwoSided }},
	{"parallax", "Parallax", "Shifts the patterns by the height, so that raised parts hide what lies behind them.", func(r *Recipe) *bool { return &r.Parallax }},
}

// Options lists the switches. The slice is shared and must not be changed.
func Options() []Option { return options }

// Option reports whether the named switch is on.
func (r *Recipe) Option(name string) bool { return *r.option(name) }

// SetOption turns the named switch on or off.
func (r *Recipe) SetOption(name string, on bool) { *r.option(name) = on }

func (r *Recipe) option(name string) *bool {
	for _, option := range options {
		if option.Name == name {
			return option.field(r)
		}
	}
	return new(bool)
}
