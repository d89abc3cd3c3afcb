package drill

import (
	"encoding/xml"
	"strings"
)

type junitReport struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Seconds  float64     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string      `xml:"name,attr"`
	Class   string      `xml:"classname,attr"`
	Seconds float64     `xml:"time,attr"`
	Failure *junitCause `xml:"failure"`
	Error   *junitCause `xml:"error"`
	Output  string      `xml:"system-out,omitempty"`
}

type junitCause struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns the results as JUnit XML: a test case for each drill, with an error for one that was refused.
func JUnit(results []*Result) ([]byte, error) {
	suite := junitSuite{Name: "atelier drill", Tests: len(results)}
	for _, r := range results {
		test := junitCase{Name: r.Drill, Class: "drill", Seconds: r.Seconds, Output: strings.Join(r.notes(), "\n")}
		if reasons := r.reasons(); !r.Passed {
			cause := &junitCause{Message: reasons[0], Text: strings.Join(reasons, "\n")}
			if r.Problems != nil {
				test.Error, suite.Errors = cause, suite.Errors+1
			} else {
				test.Failure, suite.Failures = cause, suite.Failures+1
			}
		}
		suite.Cases, suite.Seconds = append(suite.Cases, test), inMilliseconds(suite.Seconds+r.Seconds)
	}
	text, err := xml.MarshalIndent(junitReport{Suite: suite}, "", "  ")
	return []byte(xml.Header + string(text) + "\n"), err
}
