package controls

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"strconv"
	"strings"
)

const longestNumberText = 200

var plainSigns = strings.NewReplacer(",", ".", "−", "-", "×", "*", "÷", "/", "\u00a0", " ")

// parseNumber reads a number as people type it: with a decimal comma or point, or as a short sum.
func parseNumber(typed string) (float64, error) {
	if len(typed) > longestNumberText {
		return 0, fmt.Errorf("a number has at most %d characters", longestNumberText)
	}
	text := strings.TrimSpace(plainSigns.Replace(typed))
	value := math.NaN()
	isArithmetic := strings.Trim(text, "0123456789.eE+-*/() ") == "" && !strings.Contains(text, "//") && !strings.Contains(text, "/*")
	if isArithmetic {
		value = calculate(text)
	}
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%q is not a finite number", typed)
	}
	return value, nil
}

// calculate returns NaN for anything but arithmetic.
func calculate(text string) float64 {
	if value, err := strconv.ParseFloat(text, 64); err == nil {
		return value
	}
	expression, err := parser.ParseExpr(text)
	if err != nil {
		return math.NaN()
	}
	return evaluate(expression)
}

func evaluate(expression ast.Expr) float64 {
	switch e := expression.(type) {
	case *ast.BasicLit:
		if value, err := strconv.ParseFloat(e.Value, 64); err == nil {
			return value
		}
	case *ast.ParenExpr:
		return evaluate(e.X)
	case *ast.UnaryExpr:
		return operate(0, e.Op, evaluate(e.X))
	case *ast.BinaryExpr:
		return operate(evaluate(e.X), e.Op, evaluate(e.Y))
	}
	return math.NaN()
}

func operate(a float64, operator token.Token, b float64) float64 {
	switch operator {
	case token.ADD:
		return a + b
	case token.SUB:
		return a - b
	case token.MUL:
		return a * b
	case token.QUO:
		return a / b
	default:
		return math.NaN()
	}
}

// shortText is the value as a resting field shows it.
func shortText(value float64) string {
	size := math.Abs(value)
	switch {
	case size == 0:
		return "0"
	case size < 0.001 || size >= 1e7:
		return strconv.FormatFloat(value, 'g', 3, 64)
	case size >= 1000:
		return exactText(roundTo(value, 0.1))
	default:
		return exactText(roundTo(value, 0.001))
	}
}

// exactText reads back as the very same value.
func exactText(value float64) string {
	if size := math.Abs(value); size != 0 && (size < 1e-5 || size >= 1e15) {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// roundTo rounds to a power of ten. Dividing last gives the float nearest to the decimal, so that
// files store 0.3 and not 0.30000000000000004. Adding zero turns −0 into 0.
func roundTo(value, power float64) float64 {
	if power >= 1 {
		return math.Round(value/power)*power + 0
	}
	per := math.Round(1 / power)
	return math.Round(value*per)/per + 0
}
