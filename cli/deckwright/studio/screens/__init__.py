"""What the pages can call: every public function of these modules, whose name is its address."""
