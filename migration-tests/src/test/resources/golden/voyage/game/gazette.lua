-- Play is the first to require this.
return { issues = 0 }
