package world

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/diag"
)

// maxSamples is the longest side of a grid.
const maxSamples = 2049

// Grid is rows of samples. A nil grid or a nil row is all zeros, and an edit shares the rows it leaves alone.
//
// In a file each row is a text of whole numbers between spaces, in which "7*20" stands for twenty sevens
// and "" for a row of zeros. A row may also be given as a list of numbers.
type Grid [][]int16

// At returns one sample, and 0 outside the grid.
func (g Grid) At(column, row int) int16 {
	if row < 0 || row >= len(g) || column < 0 || column >= len(g[row]) {
		return 0
	}
	return g[row][column]
}

// FilledGrid returns a square grid of one value. Its rows share their memory.
func FilledGrid(side int, value int16) Grid {
	return slices.Repeat(Grid{slices.Repeat([]int16{value}, side)}, side).Compact()
}

// Resampled returns a square grid with another number of samples to a side, interpolated linearly.
func (g Grid) Resampled(side int) Grid {
	if len(g) == 0 || len(g) == side {
		return g
	}
	locate := func(index int) (int, float64) {
		whole, across := math.Modf(float64(index*(len(g)-1)) / float64(side-1))
		return int(whole), across
	}
	next := make(Grid, side)
	for row := range next {
		next[row] = make([]int16, side)
		z, down := locate(row)
		for column := range next[row] {
			x, across := locate(column)
			along := func(z int) float64 { return float64(g.At(x, z))*(1-across) + float64(g.At(x+1, z))*across }
			next[row][column] = int16(math.Round(along(z)*(1-down) + along(z+1)*down))
		}
	}
	return next.Compact()
}

// MemorySize returns the bytes that the samples take when read from a file, where a row that repeats the last shares it.
func (g Grid) MemorySize() (size uintptr) {
	for i, row := range g {
		if i == 0 || !slices.Equal(row, g[i-1]) {
			size += 2 * uintptr(len(row))
		}
	}
	return size
}

// Compact returns the grid with nil for each row of zeros, or nil if all are. A grid that is so already is returned itself.
func (g Grid) Compact() Grid {
	compact, copied, empty := g, false, true
	for i, row := range g {
		if slices.ContainsFunc(row, func(sample int16) bool { return sample != 0 }) {
			empty = false
		} else if row != nil {
			if !copied {
				compact, copied = slices.Clone(g), true
			}
			compact[i] = nil
		}
	}
	if empty {
		return nil
	}
	return compact
}

// MarshalJSON writes a list with one text for each row.
func (g Grid) MarshalJSON() ([]byte, error) {
	out := []byte{'['}
	for i, row := range g.Compact() {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(appendRow(append(out, '"'), row), '"')
	}
	return append(out, ']'), nil
}

func appendRow(out []byte, row []int16) []byte {
	const shortestRun = 3
	for at := 0; at < len(row); {
		if at > 0 {
			out = append(out, ' ')
		}
		out = strconv.AppendInt(out, int64(row[at]), 10)
		run := 1
		for at+run < len(row) && row[at+run] == row[at] {
			run++
		}
		if run < shortestRun {
			at++
			continue
		}
		out, at = strconv.AppendInt(append(out, '*'), int64(run), 10), at+run
	}
	return out
}

// UnmarshalJSON reads a list of rows.
func (g *Grid) UnmarshalJSON(data []byte) error {
	rows := jsontext.NewDecoder(bytes.NewBuffer(data))
	if opening, err := rows.ReadToken(); err != nil || opening.Kind() != '[' && opening.Kind() != 'n' {
		return errors.New("expected a list of rows")
	}
	var problems diag.Problems
	var grid Grid
	for rows.StackDepth() > 0 && rows.PeekKind() != ']' {
		if len(grid) == maxSamples {
			return fmt.Errorf("holds more than the limit of %d rows", maxSamples)
		}
		text, err := rows.ReadValue()
		if err != nil {
			return errors.New("expected a list of rows")
		}
		row, err := parseRow(text)
		if err != nil {
			problems.Addf(strconv.Itoa(len(grid)), "%v", err)
		}
		if last := len(grid) - 1; last >= 0 && slices.Equal(row, grid[last]) {
			row = grid[last]
		}
		grid = append(grid, row)
	}
	if problems == nil {
		*g = grid.Compact()
	}
	return problems.Err()
}

func parseRow(data jsontext.Value) (row []int16, err error) {
	var text string
	if data[0] == '[' {
		text = strings.ReplaceAll(string(data[1:len(data)-1]), ",", " ")
	} else if json.Unmarshal(data, &text) != nil {
		return nil, errors.New(`expected a row such as "0 12 7*20"`)
	}
	for word := range strings.FieldsSeq(text) {
		number, times, repeated := strings.Cut(word, "*")
		value, err := strconv.ParseFloat(number, 64)
		count := 1
		if repeated && err == nil {
			count, err = strconv.Atoi(times)
		}
		if err != nil || count < 1 || value != float64(int16(value)) {
			return nil, fmt.Errorf("%.20q is not a whole number from -32768 to 32767, or a run such as 7*20", word)
		}
		if count > maxSamples-len(row) {
			return nil, fmt.Errorf("holds more than the limit of %d samples", maxSamples)
		}
		for range count {
			row = append(row, int16(value))
		}
	}
	return row, nil
}
