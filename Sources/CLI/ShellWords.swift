import Text

extension String {
    /// As one word of a shell command.
    var shellQuoted: String {
        !isEmpty && utf8.allSatisfy { $0.isAlphanumeric || $0.isOne(of: "-_./:,=@+") }
            ? self : "'" + replacing("'", with: "'\\''") + "'"
    }
}
