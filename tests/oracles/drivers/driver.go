// Renders each line of input with fmt or text/template. asking.py describes the lines.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
	"text/template"
)

func render(text string, pairs []string) (string, error) {
	named, listed := map[string]any{}, []any{}
	for _, pair := range pairs {
		name, word, _ := strings.Cut(pair, "=")
		var value any = word
		if number, err := strconv.Atoi(word); err == nil {
			value = number
		}
		named[strings.Title(name)], listed = value, append(listed, value)
	}
	if os.Args[1] == "fmt" {
		return fmt.Sprintf(text, listed...), nil
	}
	var result strings.Builder
	parsed, err := template.New("").Option("missingkey=error").Parse(text)
	if err == nil {
		err = parsed.Execute(&result, named)
	}
	return result.String(), err
}

func main() {
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		fields := strings.Split(input.Text(), "\t")
		if text, err := render(fields[1], fields[2:]); err == nil {
			fmt.Println("=" + text)
		} else {
			fmt.Println("!")
		}
	}
}
