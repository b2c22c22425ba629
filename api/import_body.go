package api

import (
	"bytes"
	"cmp"
	"io"
	"mime"
	"mime/multipart"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/record"
)

const maxFormFields = 20

// recordIn returns the record in the body of an import, in UTF-8. Any body but a multipart form is the record itself,
// whatever its type, since curl calls every body a URL-encoded form.
func recordIn(body []byte, contentType string) ([]byte, error) {
	kind, params, _ := mime.ParseMediaType(contentType)
	declared := params["charset"]
	if kind == "multipart/form-data" {
		file, fileCharset, err := onlyPart(multipart.NewReader(bytes.NewReader(body), params["boundary"]))
		if err != nil {
			return nil, err
		}
		body, declared = file, cmp.Or(fileCharset, declared)
	}
	charset, err := record.ParseCharset(declared)
	if err != nil {
		return nil, fault.Invalid("charset", "%v", err)
	}
	return charset.Decode(body)
}

// onlyPart returns a form's one file or field, apart from its button and what was left empty. It refuses a second one,
// which could be more moves, or a rule.
func onlyPart(form *multipart.Reader) (content []byte, charset string, _ error) {
	broken := fault.New(fault.MalformedRequest, "The form is broken or cut short. Send the record as the whole body.")
	for range maxFormFields + 1 {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // a form that is cut short gives an error that wraps io.EOF
			return content, charset, nil
		} else if err != nil {
			return nil, "", broken
		}
		value, err := io.ReadAll(part)
		switch {
		case err != nil:
			return nil, "", broken
		case len(value) == 0, part.FormName() == "submit":
			continue
		case content != nil:
			return nil, "", fault.Invalid("record", "the form has more than one file or field; send one game, with all of it in one")
		}
		_, params, _ := mime.ParseMediaType(part.Header.Get("Content-Type"))
		content, charset = value, params["charset"]
	}
	return nil, "", fault.Invalid("record", "a form has at most %d fields", maxFormFields)
}
