"""What the stages share: the component base, stored records, span groups and word lists."""
