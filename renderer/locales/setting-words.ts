/** A setting's name, what it does, and what holds while it is not set. */
export const key = (label: string, about: string, unset = '') => ({ label, about, unset })
